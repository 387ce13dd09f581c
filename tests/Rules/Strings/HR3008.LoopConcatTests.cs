namespace Headroom.Tests.Strings;

public sealed class LoopConcatTests() : RuleTests("HR3008")
{
    private static string Method(string body) => $$"""
        public static object F(string[] words, int[] numbers, string start)
        {
            {{body.Replace("\n", "\n    ").Replace("\n    #", "\n#")}}
        }
        """.Replace("\n    \n", "\n\n");

    [Fact]
    public Task Turns_the_local_into_a_builder() => Fixes(
        Method("""
            string text = "[";
            foreach (int number in numbers)
            {
                if (text != "") text += ",";
                // One entry
                text += "#" + number.ToString()
                    + (number < 0 ? "!" : null) + (DayOfWeek)number;
                text = text + 1 + 2 + $"{number:X}";
            }
            text += "]";
            return text;
            """),
        "var text = new StringBuilder(\"[\");",
        "if (text.Length != 0) text.Append(',');",
        "text.Append('#').Append(number)\n.Append(number < 0 ? \"!\" : null).Append((DayOfWeek)number);",
        "text.Append(1).Append(2).Append($\"{number:X}\");",
        "return text.ToString();");

    [Fact]
    public Task Gives_the_text_back_to_code_that_goes_on_with_it() => Fixes(
        Method("""
            var text = string.Empty;
            for (int i = 0; i < words.Length; i++)
            {
                text += (string.IsNullOrEmpty(text) ? "" : ", ") + words[i];
            }

            if (text.EndsWith(' ')) text = text.Trim();
            return (text, text.Length);
            """),
        "builder.Append((builder.Length == 0 ? \"\" : \", \") + words[i]);",
        "}\n\nvar text = builder.ToString();");

    [Fact]
    public Task Clears_the_builder_where_a_word_ends() => Fixes(
        Method("""
            var found = new List<string>();
            string word = "";
            foreach (char letter in start)
            {
                if (letter == ' ')
                {
                    if (!string.IsNullOrEmpty(word)) found.Add(word);
                    word = "";
                }
                else if (letter == 'a') word = letter.ToString();
                else if (letter == '!') return word;
                else word += letter;
            }
            found.Add(word);
            return found;
            """),
        "found.Add(word.ToString());\nword.Clear();",
        "word.Clear().Append(letter);");

    [Fact]
    public Task Builds_a_parameter_beside_its_loop() => Fixes(
        Method("""
            if (start == null) return null;
            while (start.Length < 9)
                start += numbers.Length;
            return start;
            """),
        "var builder = new StringBuilder(start);\nwhile (builder.Length < 9)",
        "start = builder.ToString();");

    [Fact]
    public Task Stores_nothing_after_a_loop_that_returns() => Fixes(
        Method("""
            if (start == null) return null;
            while (true)
            {
                start += "ab";
                if (start.Length > 9) return start;
            }
            """),
        "return builder.ToString();\n}\n}");

    [Fact]
    public Task Adds_a_piece_whole_where_an_exception_is_caught() => Fixes(
        Method("""
            string text = "";
            foreach (int number in numbers)
            {
                try { text += "each " + 12 / number; }
                catch (DivideByZeroException) { text += "none"; }
            }
            return text;
            """),
        "text.Append(\"each \" + 12 / number);");

    [Fact]
    public Task Keeps_the_meaning_of_an_operand() => Fixes(
        Method("""
            string text = "";
            foreach (int number in numbers)
            {
                text += number + 1 + "a";
                text += checked("b" + number * number);
                text += "c" + start?.ToCharArray();
            }
            return text;
            """),
        "text.Append(number + 1).Append('a');",
        "text.Append(checked(\"b\" + number * number));",
        "text.Append(\"c\" + start?.ToCharArray());");

    [Theory]
    [InlineData("null", "new StringBuilder();")]
    [InlineData("start", "new StringBuilder(start);")]
    public Task Offers_a_builder_for_text_that_may_stay_null(string seed, string expected) => Suggests(
        Method($"string text = {seed};\nforeach (string word in words) text += word;\nreturn text;"),
        "may stay null",
        expected);

    [Theory]
    [InlineData("foreach (string word in words) { text += word; if (text.EndsWith('a')) break; }")]
    [InlineData("foreach (string word in words) text = word + text;")]
    [InlineData("foreach (string word in words) text += text.Trim();")]
    [InlineData("foreach (string word in words) { text += word; text = text.Trim(); }")]
    [InlineData("foreach (string word in words) start = text += word;")]
    [InlineData("foreach (string word in words) text += word.ToCharArray();")]
    [InlineData("foreach (string word in words) text += $\"{word}{text.Length}\";")]
    [InlineData("foreach (int n in numbers) try { text += $\"a{1 / n}\"; } catch (Exception) { }")]
    [InlineData("foreach (string word in words) { text += word; start = text; text = \"\"; }")]
    [InlineData("foreach (string word in words) { string line = \"\"; line += word; start = line; }")]
    [InlineData("for (int i = 0; i < 3; i++) text += i;")]
    [InlineData("Func<string> get = () => text; foreach (string word in words) text += word;")]
    [InlineData("try { foreach (string word in words) start += word.Trim(); } catch (Exception) { return start; }")]
    [InlineData("foreach (string word in words) text += word;\n#if OTHER\ntext = text.Trim();\n#endif")]
    public Task Ignores_what_a_builder_does_not_suit(string code) =>
        Ignores(Method($"string text = \"\";\n{code}\nreturn text;"));
}
