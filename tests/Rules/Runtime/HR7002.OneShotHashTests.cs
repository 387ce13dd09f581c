namespace Headroom.Tests.Runtime;

public sealed class OneShotHashTests() : RuleTests("HR7002")
{
    private static readonly FixtureUsings Usings =
        new("System", "System.IO", "System.Security.Cryptography", "System.Text", "System.Threading.Tasks");

    [Fact]
    public Task Drops_the_hasher() => Fixes(
        Usings.Around("""
            public static byte[] A(byte[] a) => MD5.Create().ComputeHash(buffer: a);
            public static byte[] B(byte[] a)
            {
                using HashAlgorithm sha = SHA256.Create(); // twice
                return sha.ComputeHash(sha.ComputeHash(a));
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

    [Theory]
    [InlineData("a is null", "a, 0, a.Length", "HashData(a)")]
    [InlineData("false", "a, 0, a.Length", "HashData(a.AsSpan(0, a.Length))")]
    [InlineData("a is null || count < 0 || count > a.Length", "a, 0, count", "HashData(a.AsSpan(0, count))")]
    [InlineData("count < 0", "a, from, count", "HashData(new ArraySegment<byte>(a, from, count))")]
    [InlineData("a is null", "a, from, 2", "HashData(new ArraySegment<byte>(a, from, 2))")]
    public Task Throws_the_same_exceptions_for_a_range(string guard, string range, string expected) => Fixes(
        Usings.Around($"""
            public static byte[] F(byte[] a, int from, int count) =>
                {guard} ? null : SHA256.Create().ComputeHash({range});
            """),
        expected);

    [Fact]
    public Task Asks_for_review_of_a_count_that_may_be_negative() => Suggests(
        Usings.Around("public static byte[] F(byte[] a, int count) => SHA256.Create().ComputeHash(a, 0, count);"),
        "if 'count' is negative",
        "HashData(new ArraySegment<byte>(a, 0, count))");

    [Fact]
    public Task Asks_for_review_where_the_project_has_its_own_AsSpan() => Suggests(
        Usings.Around("""
            static Span<byte> AsSpan(this byte[] bytes, int start, int length) => default;
            public static byte[] F(byte[] a) => SHA256.Create().ComputeHash(a, 0, a.Length);
            """),
        "another extension method");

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
    [InlineData("var s = given;")]
    [InlineData("var s = new MemoryStream(); s.Dispose();")]
    [InlineData("var s = new MemoryStream(); s.Finish();")]
    [InlineData("var first = new MemoryStream(); var s = first; first.Dispose();")]
    [InlineData("var inner = new MemoryStream(); var s = new BufferedStream(inner); inner.Close();")]
    [InlineData("using var s = new FileStream(name, FileMode.Create, FileAccess.Write);")]
    [InlineData("using var s = typeof(Fixture).Assembly.GetManifestResourceStream(name);")]
    public Task Asks_for_review_of_other_streams(string setup) => Suggests(
        Usings.Around($$"""
            extension(Stream stream) { void Finish() => stream.Close(); }

            public static byte[] F(Stream given, string name)
            {
                {{setup}}
                return MD5.Create().ComputeHash(s);
            }
            """),
        "cannot be read",
        "MD5.HashData(s)");

    [Fact]
    public Task Asks_for_review_of_a_stream_that_the_caller_closes_meanwhile() => Suggests(
        Usings.Around("""
            public static Task<byte[]> F()
            {
                using var stream = new MemoryStream();
                return Digest(stream);
            }

            static async Task<byte[]> Digest(Stream stream)
            {
                await Task.Delay(1);
                return MD5.Create().ComputeHash(stream);
            }
            """),
        "cannot be read");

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

    [Theory]
    [InlineData("using var h = MD5.Create(); h.ComputeHash(a); return h.Hash;")]
    [InlineData("using var h = MD5.Create(); foreach (byte b in a) h.ComputeHash([b]); return a;")]
    [InlineData("using var h = MD5.Create(); return () => h.ComputeHash(a);")]
    [InlineData("var h = MD5.Create(); h.Dispose(); return h.ComputeHash(a);")]
    [InlineData("var h = MD5.Create(); for (int i = 0; i < 2; i++) { a = h.ComputeHash(a); h.Clear(); } return a;")]
    [InlineData("using var h = MD5.Create(); return h.ComputeHash(text);")]
    [InlineData("return MD5.Create().ComputeHashAsync(Stream.Null);")]
    [InlineData("return new HMACSHA256().ComputeHash(a);")]
    [InlineData("""
        using var h = MD5.Create();
        #if SALTED
        h.TransformBlock(a, 0, 1, null, 0);
        #endif
        return h.ComputeHash(a);
        """)]
    public Task Ignores_a_hasher_that_does_more(string body) => Ignores(Method(body));

    [Theory]
    [InlineData("using var h = new HMACSHA256(a); a[0] = 0; return h.ComputeHash(a);")]
    [InlineData("using var h = new HMACSHA256(a); return h.ComputeHash(Wipe(a));")]
    [InlineData("using var h = new HMACSHA256(a); return h.ComputeHash(all[1]);")]
    [InlineData("using var h = new HMACSHA256(all[0]); var b = Encoding.UTF8.GetBytes(text); return h.ComputeHash(b);")]
    public Task Ignores_a_key_that_may_change_or_fail_in_another_order(string body) => Ignores(Method(body));

    [Fact]
    public Task Ignores_a_line_that_an_older_target_shares()
    {
        var fixture = Usings.Around("public static byte[] F(byte[] a) => MD5.Create().ComputeHash(a);");
        return Ignores(fixture with { Frameworks = ["net10.0", "netstandard2.0"] });
    }

    private static Fixture Method(string body) => Usings.Around($$"""
        extension(HashAlgorithm hasher) { byte[] ComputeHash(string text) => []; }
        static byte[] Wipe(byte[] key) { Array.Clear(key); return key; }

        public static object F(byte[] a, byte[][] all, string text)
        {
            {{body}}
        }
        """);
}
