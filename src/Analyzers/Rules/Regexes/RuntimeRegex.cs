using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RuntimeRegexAnalyzer() : OperationAnalyzer(Catalog.RuntimeRegex, OperationKind.Invocation, OperationKind.ObjectCreation)
{
    protected override string[] Methods { get; } = RegexCall.Searches;

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.GeneratedRegex);

    protected override Finding? Match(IOperation operation, RuleContext context) => RegexCall.Of(operation) is { } call ? RuntimeRegex.Match(call, context) : null;
}

/// <summary>A <c>new Regex</c>, or a static call, whose pattern and options are known at compile time.</summary>
/// <param name="Milliseconds">The timeout, if the call gives one.</param>
/// <param name="PatternField">The <c>static readonly</c> field that holds the pattern and has to become a constant, if any.</param>
internal sealed record RuntimeRegex(RegexCall Call, string Pattern, RegexOptions Options, int? Milliseconds, FieldDeclarationSyntax? PatternField, MemberHome Home)
    : Finding(Call.Name?.GetLocation() ?? Call.Operation.Syntax.GetFirstToken().GetLocation(), "Use [GeneratedRegex], which turns this constant pattern into code at compile time")
{
    /// <summary>The arguments that move into the attribute.</summary>
    public IEnumerable<IOperation> Moved => new[] { Call.Pattern, Call.Options, Call.Timeout }.OfType<IOperation>();

    /// <summary>Whether <c>Compiled</c>, which the generator ignores, can go: no code can read it back, and it is not part of a named constant.</summary>
    public bool DropsCompiled =>
        Options.HasFlag(RegexOptions.Compiled)
        && (Call.Name is not null || ValueFlow.Ends(Call.Operation, throughFields: true)?.All(use => RegexCall.Of(use.Parent) is not null) == true)
        && FixedValues.Source(Call.Options!).DescendantsAndSelf().OfType<IFieldReferenceOperation>().All(flag => flag.Field.IsFramework());

    public static RuntimeRegex? Match(RegexCall call, RuleContext context)
    {
        if (call.Pattern is not { } argument || call.FixedOptions is not { } options)
        {
            return null;
        }

        var field = argument is IFieldReferenceOperation { Field.IsConst: false } reference ? ConstantField(reference) : null;
        int? milliseconds = call.Timeout is null ? null : MillisecondsOf(FixedValues.Source(call.Timeout));
        if ((field?.Pattern ?? FixedValues.Of(argument)) is not string pattern || (call.Timeout is not null && milliseconds is null)
            || Directives.AreInside(call.Operation.Syntax) || LiteralRegex.Match(call, context) is not null
            || MemberHome.For(call.Operation) is not { } home || home.Nest.Any(CannotBeExtended) || !context.Supports(Capability.GeneratedRegex, call.Operation.Syntax)
            || PatternScanner.ForGenerator(pattern, options) is not { } traits)
        {
            return null;
        }

        return new(call, pattern, options, milliseconds, field?.Declaration, home)
        {
            Doubt = traits.DependsOnCulture ? "the pattern ignores case by the current culture, and generated code would not; RegexOptions.CultureInvariant settles it"
                : call.Name is null && RegexIdentity.MayMatter(call, context) ? "other code gets this Regex, and would get the same object for every use of the pattern"
                : null,
        };
    }

    /// <summary>The generator's part is in another file, and repeats the type parameters with their attributes.</summary>
    private static bool CannotBeExtended(TypeDeclarationSyntax type) =>
        type.Modifiers.Any(SyntaxKind.FileKeyword) || type.TypeParameterList?.Parameters.Any(parameter => parameter.AttributeLists.Any()) == true;

    /// <summary>A private <c>static readonly</c> string that could as well be <c>const</c>: nothing else sets it, and no code runs before it is set.</summary>
    private static (FieldDeclarationSyntax Declaration, string Pattern)? ConstantField(IFieldReferenceOperation reference)
    {
        var model = reference.SemanticModel!;
        return reference.Field is { IsStatic: true, IsReadOnly: true, DeclaredAccessibility: Accessibility.Private, DeclaringSyntaxReferences.Length: 1 } field
            && field.DeclaringSyntaxReferences[0].GetSyntax() is VariableDeclaratorSyntax { Initializer.Value: { } value, Parent.Parent: FieldDeclarationSyntax declaration }
            && declaration is { Declaration.Variables.Count: 1, AttributeLists.Count: 0 } && declaration.SyntaxTree == model.SyntaxTree && !Directives.AreInside(declaration)
            && declaration.Modifiers.IndexOf(SyntaxKind.ReadOnlyKeyword) == declaration.Modifiers.IndexOf(SyntaxKind.StaticKeyword) + 1
            && model.GetConstantValue(value).Value is string pattern
            && MemberHome.StaticInitializers(field.ContainingType).All(other => other.SyntaxTree == value.SyntaxTree
                && (other is LiteralExpressionSyntax || (declaration.Parent!.Span.Contains(other.Span) && other.SpanStart >= value.SpanStart)))
            && ValueFlow.UsesOf(field, model)?.All(use => !Places.MayBeWritten(use) && use.Parent is not IArgumentOperation { Parameter.RefKind: not RefKind.None }) == true
            ? (declaration, pattern)
            : null;
    }

    /// <summary>A valid timeout that is written as a whole number of milliseconds, or -1 for none.</summary>
    private static int? MillisecondsOf(IOperation timeout)
    {
        if (timeout is IFieldReferenceOperation { Field: var field })
        {
            return field.Is(RegexCall.TypeName, "InfiniteMatchTimeout") || field.Is("System.Threading.Timeout", "InfiniteTimeSpan") ? -1 : null;
        }

        var (method, arguments) = timeout switch
        {
            IInvocationOperation { TargetMethod.IsStatic: true } call => (call.TargetMethod, call.Arguments),
            IObjectCreationOperation creation => (creation.Constructor, creation.Arguments),
            _ => default,
        };
        if (method is null || !method.ContainingType.Is("System.TimeSpan") || !arguments.All(argument => argument.Value.ConstantValue.HasValue && FixedValues.Of(argument.Value) is int or long or double))
        {
            return null;
        }

        double total = arguments.Sum(argument => Convert.ToDouble(argument.Value.ConstantValue.Value, null)
            * (argument.Parameter!.Name == "value" ? method.Name.Replace("From", "") : argument.Parameter.Name).ToLowerInvariant() switch
            {
                "days" => 86_400_000,
                "hours" => 3_600_000,
                "minutes" => 60_000,
                "seconds" => 1000,
                "milliseconds" => 1,
                "microseconds" => 0.001,
                _ => double.NaN,
            });
        return total is >= 1 and < int.MaxValue && total == Math.Floor(total) ? (int)total : null;
    }
}
