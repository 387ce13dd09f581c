using Headroom.Tests.Regexes;

namespace Headroom.Tests.Runtime;

public sealed class OneShotHashTests() : RuleTests("HR7002")
{
    private const string Usings = "using System;\nusing System.IO;\nusing System.Security.Cryptography;\nusing System.Text;\nusing System.Threading.Tasks;\n\n";

    [Fact]
    public Task Drops_the_hasher() => Fixes(
        Usings.Around("""
            public static byte[] A(byte[] a) => MD5.Create().ComputeHash(buffer: a);
            public static byte[] B(byte[] a)
            {
                using HashAlgorithm sha = SHA256.Create(); // twice
                return sha.ComputeHash(sha.ComputeHash(a, 0, a.Length));
            }

            public static byte[] C(byte[] a)
            {
                var sha = new SHA1Managed();
                byte[] hash = sha.ComputeHash(a);
                sha.Dispose();
                return hash;
            }

            public static bool D(byte[] a, byte[] hash)
            {
                using SHA384 sha = SHA384.Create();
                return sha.TryComputeHash(a, hash, out _);
            }
            """),
        "=> MD5.HashData(source: a);",
        "// twice\nreturn SHA256.HashData(SHA256.HashData(a));",
        "{\nbyte[] hash = SHA1.HashData(a);\nreturn hash;",
        "SHA384.TryHashData(a, hash, out _)");

    [Fact]
    public Task Still_rejects_a_null_array_for_a_range() => Fixes(
        Usings.Around("""
            public static byte[] A(byte[] a, int from, int count) => SHA256.Create().ComputeHash(a, from, count);
            public static byte[] B(byte[] a, int from, int count) => a is null ? null : SHA256.Create().ComputeHash(a, from, count);
            """),
        "HashData(new ArraySegment<byte>(a, from, count))",
        "HashData(a.AsSpan(from, count))");

    [Fact]
    public async Task Drops_the_braces_of_a_using_statement()
    {
        string text = await Fixes(Usings.Around("""
            public static string F(byte[] a)
            {
                using (var md5 = MD5.Create()) // outer
                {
                    // first
                    byte[] hash = md5.ComputeHash(a);
                    using (SHA256 sha = SHA256.Create(), other = SHA256.Create())
                    {
                        hash = sha.ComputeHash(other.ComputeHash(hash));
                    }

                    return Convert.ToHexString(hash) + @"
                        kept"; // last
                }
            }
            """));
        Assert.Contains(
            """
                {
                    // outer
                    // first
                    byte[] hash = MD5.HashData(a);
                    hash = SHA256.HashData(SHA256.HashData(hash));

                    return Convert.ToHexString(hash) + @"
                            kept"; // last
                }
            """,
            text);
    }

    [Fact]
    public Task Keeps_braces_that_bound_a_name_or_a_lifetime() => Fixes(
        Usings.Around("""
            public static object F(byte[] a, bool flag)
            {
                var log = new MemoryStream();
                using (var sha = SHA1.Create())
                {
                    using var closing = log;
                    a = sha.ComputeHash(a);
                }

                bool isOpen = log.CanRead;
                using (var sha = SHA1.Create()) { var hash = sha.ComputeHash(a); a = hash; }
                if (flag)
                    using (var sha = MD5.Create()) { var hash = sha.ComputeHash(a); a = hash; }
                return (a, isOpen);
            }
            """),
        "{\nusing var closing = log;",
        "{ var hash = SHA1.HashData(a); a = hash; }\nif (flag)\n{ var hash = MD5.HashData(a);");

    [Fact]
    public Task Hashes_a_stream_that_is_known_to_be_open() => Fixes(
        Usings.Around("""
            public static byte[] A(byte[] a)
            {
                using (var sha = SHA256.Create())
                using (var stream = new MemoryStream(a))
                {
                    return sha.ComputeHash(stream);
                }
            }

            public static Task<byte[]> B(byte[] a) => Digest(new MemoryStream(a));

            static async Task<byte[]> Digest(Stream stream)
            {
                using (var log = new MemoryStream())
                using (var sha = SHA512.Create())
                    return await sha.ComputeHashAsync(stream).ConfigureAwait(false);
            }
            """),
        "{\nusing (var stream = new MemoryStream(a))\n{\nreturn SHA256.HashData(stream);",
        "using (var log = new MemoryStream())\nreturn await SHA512.HashDataAsync(stream).ConfigureAwait(false);");

    [Theory]
    [InlineData("public static byte[] F(Stream s) => MD5.Create().ComputeHash(s);")]
    [InlineData("public static byte[] F() { var s = new MemoryStream(); s.Dispose(); return MD5.Create().ComputeHash(s); }")]
    [InlineData("public static byte[] F(string path) { using var s = new FileStream(path, FileMode.Create, FileAccess.Write); return MD5.Create().ComputeHash(s); }")]
    public Task Asks_for_review_of_other_streams(string source) => Suggests(Usings.Around(source), "cannot be read", "MD5.HashData(s)");

    [Fact]
    public Task Asks_for_review_before_leaving_a_suppression() => Suggests(
        Usings.Around("""
            public static byte[] F(byte[] a)
            {
            #pragma warning disable CA5351
                using var md5 = MD5.Create();
            #pragma warning restore CA5351
                return md5.ComputeHash(a);
            }
            """),
        "#pragma");

    [Fact]
    public Task Passes_the_key_of_an_HMAC() => Fixes(
        Usings.Around("""
            public static byte[] A(byte[] key, byte[] a)
            {
                using (var hmac = new HMACSHA256(key))
                    return hmac.ComputeHash(a);
            }

            public static string B(string secret, string text)
            {
                using var hmac = new HMACSHA1(Encoding.UTF8.GetBytes(secret));
                byte[] bytes = Encoding.UTF8.GetBytes(text);
                return Convert.ToHexString(hmac.ComputeHash(bytes));
            }
            """),
        "{\nreturn HMACSHA256.HashData(key, a);",
        "HMACSHA1.HashData(Encoding.UTF8.GetBytes(secret), bytes)");

    [Fact]
    public Task Ignores_a_hasher_that_does_more() => Ignores(Usings.Around("""
        static readonly SHA256 Shared = SHA256.Create();
        static byte[] Wipe(byte[] key) { Array.Clear(key); return key; }
        public static object A(byte[] a) { using var h = MD5.Create(); h.ComputeHash(a); return h.Hash; }
        public static object B(byte[][] all) { using var h = MD5.Create(); foreach (var a in all) h.ComputeHash(a); return Shared.ComputeHash(all[0]); }
        public static Func<byte[]> C(byte[] a) { using var h = MD5.Create(); return () => h.ComputeHash(a); }
        public static object D(byte[] a) { var h = MD5.Create(); h.Dispose(); return h.ComputeHash(a); }
        public static object E(byte[] key) { using var h = new HMACSHA256(key); key[0] = 0; return h.ComputeHash(key); }
        public static object F(byte[] key) { using var h = new HMACSHA256(key); return h.ComputeHash(Wipe(key)); }
        public static object G(byte[] a) => new HMACSHA256().ComputeHash(a);
        public static object H(Stream s) => MD5.Create().ComputeHashAsync(s);
        public static object I(byte[] a) { var h = MD5.Create(); for (int i = 0; i < 2; i++) { a = h.ComputeHash(a); h.Clear(); } return a; }
        public static object J(byte[] a)
        {
            using var h = MD5.Create();
        #if SALTED
            h.TransformBlock(a, 0, 1, null, 0);
        #endif
            return h.ComputeHash(a);
        }
        """));

    [Fact]
    public Task Ignores_a_line_that_an_older_target_shares() =>
        Ignores(Usings.Around("public static byte[] F(byte[] a) => MD5.Create().ComputeHash(a);") with { Frameworks = ["net10.0", "netstandard2.0"] });
}
