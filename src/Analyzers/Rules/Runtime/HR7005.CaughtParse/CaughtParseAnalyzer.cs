namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CaughtParseAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Try)
{
    public static readonly RuleMetadata Metadata = new("HR7005", "Use TryParse instead of catching what Parse throws")
    {
        Message = "Use TryParse, which fails without an exception",
        Description = "Throwing and catching an exception takes hundreds of times as long as parsing a number.",
    };

    /// <summary>A longer <c>try</c> that may throw elsewhere is not there for the parser alone.</summary>
    private const int MostStatementsForReview = 2;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var attempt = (ITryOperation)operation;
        if (attempt.Finally is not null || FirstStep(attempt, context) is not { } parse)
        {
            return null;
        }

        if (Handlers.Of(attempt) is not { } handlers || !CanBecomeIf(attempt.Syntax, context))
        {
            return null;
        }

        var caught = ParseFailures.Of(parse, context).ToLookup(type => handlers.Take(type, context.Compilation));
        var other = OtherThrower(attempt, parse);
        if (!caught[true].Any() || (other is not null && attempt.Body.Operations.Length > MostStatementsForReview))
        {
            return null;
        }

        return new CaughtParse(attempt, parse, handlers.Body)
        {
            ReviewReason = ReviewReason(parse, caught[false].FirstOrDefault(), other),
        };
    }

    /// <summary>The only parser in a <c>try</c>, if nothing with an effect comes before it.</summary>
    private static ParseCall? FirstStep(ITryOperation attempt, RuleContext context)
    {
        if (attempt.Body.Operations.FirstOrDefault() is not { } first
            || first.First(ParseCall.HasParserName) is not IInvocationOperation call
            || ParseCall.Of(call, context) is not { } parse)
        {
            return null;
        }

        if (StatementStart.Before(parse.Whole) is not { } start || start.Statement != first)
        {
            return null;
        }

        var (earlier, arguments) = (Effects.Of(start.EarlierParts), ArgumentEffects(parse));
        bool mayGoFirst = earlier.IsPure && (arguments.Writes.Count == 0 || earlier.Reads.Count == 0);
        return mayGoFirst && !attempt.Body.Has(part => part != call && ParseCall.HasParserName(part)) ? parse : null;
    }

    /// <summary>A new <c>if</c> would take an <c>else</c> that follows, and its variable needs C# 7.</summary>
    private static bool CanBecomeIf(SyntaxNode attempt, RuleContext context) =>
        !attempt.GetLastToken().GetNextToken().IsKind(SyntaxKind.ElseKeyword)
        && !Directives.AreInside(attempt)
        && context.Supports(Capability.CSharp7, attempt);

    private static Effects ArgumentEffects(ParseCall parse) =>
        Effects.Of(parse.Arguments.Select(argument => argument.Value));

    /// <summary>A step besides the parser whose exception the handler may take too, or null.</summary>
    private static IOperation? OtherThrower(ITryOperation attempt, ParseCall parse)
    {
        var effects = Effects.Of(attempt.Body);
        return effects.Throwers.Concat(effects.UnknownCode).FirstOrDefault(step => !IsPartOfParser(step));

        // The culture has a check of its own.
        bool IsPartOfParser(IOperation step) =>
            step == parse.Whole
            || step == parse.Call
            || step.IsWithin(parse.Culture)
            || (step is ITypeOfOperation && step.IsWithin(parse.Call));
    }

    private static string? ReviewReason(ParseCall parse, string? uncaught, IOperation? otherThrower)
    {
        if (otherThrower is not null)
        {
            return $"the catch also covers {otherThrower.Quote()}";
        }

        if (uncaught is not null)
        {
            return $"{uncaught.Substring(uncaught.LastIndexOf('.') + 1)} gets past the catch";
        }

        if (ParseFailures.DoubtfulArgument(parse) is { } argument)
        {
            return $"TryParse may throw for {argument.Quote()}";
        }

        return parse.IsConvert && !Nullness.IsNotNull(parse.Text)
            ? $"{parse.Text.Quote()} may be null, which Convert takes as zero"
            : null;
    }
}
