namespace Headroom.Tests.Runtime;

public sealed class CopiedEncodingTests() : RuleTests("HR7006")
{
    private static string Method(string body) => $$"""
        public static object F(string text, byte[] buffer, int at)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Fact]
    public Task Encodes_into_an_array_that_was_sized_for_it() => Fixes(
        Method("""
            var packet = new byte[1 + Encoding.UTF8.GetByteCount(text)];
            packet[0] = 7;
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            Array.Copy(bytes, 0, packet, 1, bytes.Length);
            return packet;
            """),
        "packet[0] = 7;\nEncoding.UTF8.GetBytes(text, packet.AsSpan(1));");

    [Fact]
    public Task Checks_for_null_as_GetBytes_did() => Fixes(
        Method("var row = new byte[8];\nEncoding.ASCII.GetBytes(text).CopyTo(row, 4);\nreturn row;"),
        "ArgumentNullException.ThrowIfNull(text);\nEncoding.ASCII.GetBytes(text, row.AsSpan(4));");

    [Fact]
    public Task Counts_the_bytes_that_size_the_destination() => Fixes(
        Method("""
            var bytes = Encoding.Unicode.GetBytes(text);
            var packet = new byte[bytes.Length + 4];
            BitConverter.GetBytes(bytes.Length).CopyTo(packet, 0);
            Buffer.BlockCopy(bytes, 0, packet, 4, bytes.Length);
            return packet;
            """),
        "byteCount = Encoding.Unicode.GetByteCount(text);\nvar packet = new byte[byteCount + 4];");

    [Fact]
    public Task Encodes_one_text_after_another() => Fixes(
        Method("""
            string suffix = at.ToString();
            var head = Encoding.UTF8.GetBytes(text);
            var tail = Encoding.UTF8.GetBytes(suffix);
            var both = new byte[head.Length + 1 + tail.Length];
            head.CopyTo(both, 0);
            tail.CopyTo(both, head.Length + 1);
            return both;
            """),
        "Encoding.UTF8.GetBytes(text, both);",
        "Encoding.UTF8.GetBytes(suffix, both.AsSpan(byteCount + 1));");

    [Fact]
    public Task Leaves_an_offset_that_changed_since_the_array_was_made() => Leaves(Method("""
        at &= 7;
        var row = new byte[at + 4];
        at *= 9;
        Encoding.UTF8.GetBytes(text).CopyTo(row, at);
        return row;
        """));

    [Fact]
    public Task Takes_a_later_length_from_the_result() => Fixes(
        Method("""
            Span<byte> row = stackalloc byte[8];
            var bytes = Encoding.UTF8.GetBytes(text);
            bytes.AsSpan().CopyTo(row.Slice(at));
            return row.Slice(0, bytes.Length).ToArray();
            """),
        "byteCount = Encoding.UTF8.GetBytes(text, row.Slice(at));");

    [Fact]
    public Task Names_a_range_of_the_string_on_a_target_without_spans() => Fixes(
        new(Method("""
            if (text == null) return null;
            var row = new byte[8];
            Encoding.UTF8.GetBytes(text).CopyTo(row, 0);
            return row;
            """)) { Frameworks = ["net10.0", "netstandard2.0"] },
        "Encoding.UTF8.GetBytes(text, 0, text.Length, row, 0);");

    [Theory]
    [InlineData("Encoding.UTF8.GetBytes(text).CopyTo(buffer, 0);", "is overwritten")]
    [InlineData("buffer = row; Encoding.UTF8.GetBytes(text).CopyTo(row, 0);", "is overwritten")]
    [InlineData("try { Encoding.UTF8.GetBytes(text).CopyTo(row, 0); } catch (ArgumentException) { }", "overwritten")]
    [InlineData("for (int i = 0; i < 2; i++) { Encoding.UTF8.GetBytes(text).CopyTo(row, 0); buffer = row; }", "overwr")]
    [InlineData("Encoding.UTF8.GetBytes(text).CopyTo(row, at);", "past the end")]
    [InlineData("Encoding.UTF8.GetBytes(text).CopyTo(row, 5);", "past the end")]
    [InlineData("Encoding.GetEncoding(1200).GetBytes(text).CopyTo(row, 0);", "an encoding that throws")]
    public Task Offers_what_fails_differently(string code, string reason) =>
        Suggests(Method($"var row = new byte[4];\n{code}\nreturn row;"), reason, "GetBytes(text, ");

    [Theory]
    [InlineData("Array.Copy(bytes, row, Math.Min(bytes.Length, 4));")]
    [InlineData("Array.Copy(bytes, 1, row, 0, bytes.Length);")]
    [InlineData("Array.Copy(bytes, row, row.Length);")]
    [InlineData("Array.Copy(row, bytes, bytes.Length);")]
    [InlineData("row.CopyTo(bytes, 0);")]
    [InlineData("bytes.CopyTo(row, 0); at = bytes[0];")]
    [InlineData("text = \"a\" + at; bytes.CopyTo(row, 0);")]
    [InlineData("for (int i = 0; i < 2; i++) bytes.CopyTo(row, i);")]
    [InlineData("bytes.CopyTo(new int[9], 0);")]
    public Task Ignores_bytes_that_are_not_just_copied_whole(string code) =>
        Ignores(Method($"var row = new byte[4];\nvar bytes = Encoding.UTF8.GetBytes(text);\n{code}\nreturn row;"));
}
