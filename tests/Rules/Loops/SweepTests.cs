namespace Headroom.Tests.Loops;

/// <summary>The base of the tests of the rules that replace a whole loop. Compiling is what costs, so a test holds a table of methods.</summary>
public abstract class SweepTests(string id) : RuleTests(id)
{
    protected static readonly Fixture Assuming = new("") { Settings = ["headroom_assume_valid_indexes = true"], ValidInputsOnly = true };

    protected static readonly Fixture OldFramework = new("") { Frameworks = ["netstandard2.0"] };

    /// <summary>Each method, written without modifiers and named <c>F</c>, is rewritten to contain its expected text.</summary>
    protected Task FixesEach(params (string Method, string Expected)[] rows) => FixesEach(new Fixture(""), rows);

    protected Task FixesEach(Fixture template, params (string Method, string Expected)[] rows) =>
        Fixes(Combine(template, [.. rows.Select(row => row.Method)]), [.. rows.Select(row => row.Expected)]);

    protected Task IgnoresEach(params string[] methods) => Ignores(Combine(new(""), methods));

    protected static Fixture Combine(Fixture template, params string[] methods) => template with
    {
        Source = string.Join("\n\n", methods.Select((method, number) => "public static " + method.Replace(" F(", $" F{number}(")).Append(template.Source)).TrimEnd(),
    };
}
