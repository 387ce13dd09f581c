using System.Text.RegularExpressions;

namespace Headroom.Tests.Runtime;

public sealed class JsonOptionsPerCallTests() : RuleTests("HR7001")
{
    private const string WithEnumNames = "new JsonSerializerOptions { Converters = { new JsonStringEnumConverter() } }";

    private static readonly FixtureUsings Usings = new(
        "System",
        "System.Text.Encodings.Web",
        "System.Text.Json",
        "System.Text.Json.Serialization",
        "System.Text.Unicode");

    [Fact]
    public async Task Caches_equal_options_once_and_ahead_of_other_initialisers()
    {
        string text = await Fixes(
            Usings.Around("""
                public static readonly string Empty = Save(new int[1]);
                public static string Save(int[] a) =>
                    JsonSerializer.Serialize(a, new JsonSerializerOptions { WriteIndented = true }) + Empty;
                public static byte[] Bytes(int[] a) =>
                    JsonSerializer.SerializeToUtf8Bytes(a, new JsonSerializerOptions { WriteIndented = true });
                public static string Text(string s)
                {
                    // for people
                    JsonSerializerOptions options = new(JsonSerializerDefaults.Web)
                    {
                        Encoder = JavaScriptEncoder.Create(UnicodeRanges.All),
                    };
                    return JsonSerializer.Serialize(s, options) + options.WriteIndented;
                }
                """),
            "Instance = new JsonSerializerOptions { WriteIndented = true };",
            "// for people\nreturn JsonSerializer.Serialize(s, WebJsonOptions.Instance) + WebJsonOptions.Instance.");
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
        """
        s_camelCaseIndentedJsonOptions = new JsonSerializerOptions
        {
            WriteIndented = true,
            Converters = { new JsonStringEnumConverter(JsonNamingPolicy.CamelCase) }
        };
        """,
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
                static string Save() => JsonSerializer.Serialize(1, new JsonSerializerOptions { WriteIndented = true });
            }
            """),
        "IndentedJsonOptions.Instance);\n\nprivate static class IndentedJsonOptions\n{");

    [Fact]
    public Task Keeps_the_options_under_the_condition_of_their_use()
    {
        Fixture fixture = """
            #if NET
            public static string F() =>
                System.Text.Json.JsonSerializer.Serialize(1, new System.Text.Json.JsonSerializerOptions());
            #endif
            public static int G() => 1;
            """;
        return Fixes(fixture with { Frameworks = ["net10.0", "netstandard2.0"] }, "}\n#endif");
    }

    [Fact]
    public Task Shares_a_converter_that_has_no_state() => Fixes(InOptions("const int Factor = 2;", "value * Factor"));

    [Theory]
    [InlineData("int _count;", "++_count")]
    [InlineData("static int s_made; public Custom() => s_made++;", "s_made")]
    [InlineData("public static bool On = true; public override bool CanConvert(Type type) => On;", "value")]
    public Task Asks_for_review_of_other_converters(string members, string written) =>
        Suggests(InOptions(members, written), "'new Custom()' may have state", "(1, JsonOptions.Instance)");

    [Fact]
    public Task Fixes_options_for_types_whose_attributes_name_no_state() => Fixes(Usings.Around($$"""
        {{Converter("", "value + 1")}}
        record Stop([property: JsonConverter(typeof(Custom))] int Number, DayOfWeek? Day, Stop[] Next);

        public static string F() => JsonSerializer.Serialize(
            new System.Collections.Generic.List<Stop> { new(1, DayOfWeek.Monday, []) },
            {{WithEnumNames}});
        """));

    [Theory]
    [InlineData("record Order([property: JsonConverter(typeof(Custom))] int Line);")]
    [InlineData("record Order(Item[] Items); record Item([property: JsonConverter(typeof(Custom))] int Line);")]
    [InlineData("class Order : Item; class Item { [JsonInclude, JsonConverter(typeof(Custom))] int Line => 0; }")]
    [InlineData("""
        [JsonDerivedType(typeof(Rush))] record Order;
        record Rush([property: JsonConverter(typeof(Custom))] int Line) : Order;
        """)]
    public Task Asks_for_review_where_an_attribute_names_a_converter_with_state(string types) => Suggests(
        Usings.Around($$"""
            {{Converter("int _count;", "++_count")}}
            {{types}}
            static string F(Order order) => JsonSerializer.Serialize(order, new JsonSerializerOptions());
            """),
        "'Custom' may have state");

    [Theory]
    [InlineData("object")]
    [InlineData("T")]
    [InlineData("(int, System.Collections.IList)")]
    public Task Asks_for_review_of_a_new_converter_for_types_that_are_not_known(string type) => Suggests(
        Usings.Around($"static string F<T>({type} value) => JsonSerializer.Serialize(value, {WithEnumNames});"),
        "a serialised type may name a converter");

    [Theory]
    [InlineData("""[System.Diagnostics.CodeAnalysis.RequiresDynamicCode("")]""", "", "may warn elsewhere")]
    [InlineData("""[System.Diagnostics.CodeAnalysis.SuppressMessage("", "IL3050")]""", "", "suppression")]
    [InlineData("#pragma warning disable IL3050", "", "suppression")]
    [InlineData("", "if (System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported)", "may warn elsewhere")]
    public Task Asks_for_review_of_code_that_may_warn_elsewhere(string above, string guard, string reason) =>
        Suggests(
            Usings.Around($$"""
                {{above}}
                static void F()
                {
                    {{guard}} JsonSerializer.Serialize(1, {{WithEnumNames}});
                }
                """),
            reason);

    [Theory]
    [InlineData("var o = new JsonSerializerOptions { WriteIndented = flag };", "depend on 'flag'")]
    [InlineData("var o = new JsonSerializerOptions { Converters = { new JsonStringEnumConverter<T>() } };", "depend")]
    [InlineData("var o = new JsonSerializerOptions(); if (flag) o.WriteIndented = true;", "may change")]
    [InlineData("var o = new JsonSerializerOptions(); Console.Write(o);", "may change or keep")]
    [InlineData("var o = new JsonSerializerOptions(); o.Logged = true;", "may change or keep")]
    [InlineData("var o = new JsonSerializerOptions { Logged = true };", "may have state")]
    [InlineData("var o = new JsonSerializerOptions { WriteIndented = Pretty };", "'Pretty' may")]
    [InlineData("var o = new JsonSerializerOptions { MaxDepth = -1 };", "'-1' may")]
    [InlineData("var o = new JsonSerializerOptions { NumberHandling = Invalid };", "'Invalid' may")]
    public Task Asks_for_review_of_options_that_vary(string setup, string reason) => Suggests(
        Usings.Around($$"""
            const JsonNumberHandling Invalid = (JsonNumberHandling)64;
            public static bool Pretty;
            extension(JsonSerializerOptions options) { bool Logged { set => Console.Write(value); } }

            public static string F<T>(bool flag) where T : struct, Enum
            {
                {{setup}}
                return JsonSerializer.Serialize(1, o);
            }
            """),
        reason);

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
            public string A() => JsonSerializer.Serialize(1, s_kept ?? (s_kept = new JsonSerializerOptions()));
            public string B() => JsonSerializer.Serialize(1, _own);
            public void C() { var o = new JsonSerializerOptions(); s_kept = o; JsonSerializer.Serialize(1, o); }
        }
        """));

    private static string Converter(string members, string written) => $$"""
        sealed class Custom : JsonConverter<int>
        {
            {{members}}
            public override int Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) => 0;
            public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) =>
                writer.WriteNumberValue({{written}});
        }
        """;

    private static Fixture InOptions(string members, string written) => Usings.Around($$"""
        {{Converter(members, written)}}

        public static string F() =>
            JsonSerializer.Serialize(1, new JsonSerializerOptions { Converters = { new Custom() } });
        """);
}
