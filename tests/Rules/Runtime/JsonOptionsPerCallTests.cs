using System.Text.RegularExpressions;
using Headroom.Tests.Regexes;

namespace Headroom.Tests.Runtime;

public sealed class JsonOptionsPerCallTests() : RuleTests("HR7001")
{
    private const string Usings = "using System;\nusing System.Text.Encodings.Web;\nusing System.Text.Json;\nusing System.Text.Json.Serialization;\nusing System.Text.Unicode;\n\n";

    private static string Converter(string members, string written) => $$"""
        sealed class Custom : JsonConverter<int>
        {
            {{members}}
            public override int Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) => 0;
            public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) => writer.WriteNumberValue({{written}});
        }

        public static string F() => JsonSerializer.Serialize(1, new JsonSerializerOptions { Converters = { new Custom() } });
        """;

    [Fact]
    public async Task Caches_equal_options_once_and_ahead_of_other_initialisers()
    {
        string text = await Fixes(
            Usings.Around("""
                public static readonly string Empty = Save(new int[1]);
                public static string Save(int[] a) => JsonSerializer.Serialize(a, new JsonSerializerOptions { WriteIndented = true }) + Empty;
                public static byte[] Bytes(int[] a) => JsonSerializer.SerializeToUtf8Bytes(a, new JsonSerializerOptions { WriteIndented = true });
                public static string Text(string s)
                {
                    // for people
                    JsonSerializerOptions options = new(JsonSerializerDefaults.Web) { Encoder = JavaScriptEncoder.Create(UnicodeRanges.All) };
                    return JsonSerializer.Deserialize<string>(JsonSerializer.Serialize(s, options), options) + options.WriteIndented;
                }
                """),
            "{\nprivate static readonly JsonSerializerOptions IndentedJsonOptions = new JsonSerializerOptions { WriteIndented = true };",
            "// for people\nreturn JsonSerializer.Deserialize<string>(JsonSerializer.Serialize(s, WebJsonOptions), WebJsonOptions)");
        Assert.Equal(2, Regex.Count(text, "static readonly JsonSerializerOptions"));
    }

    [Fact]
    public Task Takes_along_the_statements_that_finish_the_options() => Fixes(
        Usings.Around("""
            private static int s_calls;

            public static string F()
            {
                var options = new JsonSerializerOptions();
                options.Converters.Add(new JsonStringEnumConverter(JsonNamingPolicy.CamelCase));
                options.WriteIndented = true;

                return JsonSerializer.Serialize(new[] { DayOfWeek.Monday }, options) + s_calls++;
            }
            """),
        "s_camelCaseIndentedJsonOptions = new JsonSerializerOptions\n{\nWriteIndented = true,\nConverters = { new JsonStringEnumConverter(JsonNamingPolicy.CamelCase) }\n};",
        "F()\n{\nreturn ");

    [Fact]
    public Task Follows_options_through_defaults_and_private_helpers() => Fixes(
        Usings.Around("""
            static JsonSerializerOptions Make() => new() { IncludeFields = true };
            static string Write(object value, JsonSerializerOptions options = null)
            {
                options ??= new JsonSerializerOptions { WriteIndented = true };
                return JsonSerializer.Serialize(value, options);
            }

            public static string F() => Write((1, 2), Make()) + Write(new[] { 1 });
            """),
        "Make() => JsonOptions;",
        "options ??= IndentedJsonOptions;");

    [Fact]
    public Task Uses_a_holder_where_another_part_may_start_first() => Fixes(
        Usings.Around("""
            public static partial class Fixture
            {
                public static readonly string First = Save();
                public static string F() => First;
            }

            public static partial class Fixture
            {
                static string Save() => JsonSerializer.Serialize(new[] { 1 }, new JsonSerializerOptions { WriteIndented = true });
            }
            """),
        "IndentedJsonOptions.Instance);\n\nprivate static class IndentedJsonOptions\n{");

    [Fact]
    public Task Keeps_the_options_under_the_condition_of_their_use() => Fixes(
        new("""
            #if NET
            public static string F() => System.Text.Json.JsonSerializer.Serialize(1, new System.Text.Json.JsonSerializerOptions());
            #endif
            public static int G() => 1;
            """)
        { Frameworks = ["net10.0", "netstandard2.0"] },
        "}\n#endif");

    [Fact]
    public Task Shares_a_converter_that_has_no_state() => Fixes(Usings.Around(Converter("const int Factor = 2;", "value * Factor")));

    [Theory]
    [InlineData("int _count;", "++_count")]
    [InlineData("static int s_made; public Custom() => s_made++;", "s_made")]
    [InlineData("public static bool On = true; public override bool CanConvert(Type type) => On;", "value")]
    public Task Asks_for_review_of_other_converters(string members, string written) => Suggests(Usings.Around(Converter(members, written)), "'new Custom()' may have state", "Serialize(1, JsonOptions.Instance)");

    [Theory]
    [InlineData("var o = new JsonSerializerOptions { WriteIndented = flag };", "depend on 'flag'")]
    [InlineData("var o = new JsonSerializerOptions { Converters = { new JsonStringEnumConverter<T>() } };", "depend on")]
    [InlineData("var o = new JsonSerializerOptions(); if (flag) o.WriteIndented = true;", "'o.WriteIndented = true' may change")]
    [InlineData("var o = new JsonSerializerOptions(); Console.Write(o);", "may change or keep")]
    [InlineData("var o = new JsonSerializerOptions { WriteIndented = Pretty };", "'Pretty' may")]
    [InlineData("var o = new JsonSerializerOptions { MaxDepth = -1 };", "'-1' may")]
    public Task Asks_for_review_of_options_that_vary(string setup, string doubt) =>
        Suggests(Usings.Around($"public static bool Pretty;\npublic static string F<T>(bool flag) where T : struct, Enum {{ {setup} return JsonSerializer.Serialize(1, o); }}"), doubt);

    [Fact]
    public Task Ignores_options_that_are_made_once_or_kept() => Ignores(Usings.Around("""
        public class Fixture
        {
            static readonly string Once = JsonSerializer.Serialize(1, new JsonSerializerOptions());
            static readonly Lazy<JsonSerializerOptions> Later = new(() => new JsonSerializerOptions());
            static JsonSerializerOptions s_kept;
            readonly JsonSerializerOptions _own = new();
            static Fixture() => JsonSerializer.Serialize(1, new JsonSerializerOptions());
            public static JsonSerializerOptions Make() => new();
            public string A() => JsonSerializer.Serialize(1, s_kept ?? (s_kept = new JsonSerializerOptions())) + JsonSerializer.Serialize(1, _own);
            public string B() { var o = new JsonSerializerOptions(); s_kept = o; return JsonSerializer.Serialize(1, o); }
        }
        """));
}
