namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Where a span may stand, and where it is worth having.</summary>
internal static class SpanPlaces
{
    /// <summary>Whether a span made at <paramref name="site"/> is gone before anything is awaited.</summary>
    public static bool AllowValue(IOperation site)
    {
        var whole = site.Syntax.AncestorsAndSelf().TakeWhile(outer => outer is not (StatementSyntax or AnonymousFunctionExpressionSyntax or MemberDeclarationSyntax)).Last();
        return site.Owner() is not IMethodSymbol { IsAsync: true }
            || !whole.DescendantNodes().Any(node => node is AwaitExpressionSyntax && !node.Span.Contains(site.Syntax.Span) && node.Span.End > site.Syntax.SpanStart);
    }

    /// <summary>Whether the code runs only once, as part of a static initialiser.</summary>
    public static bool RunsOnce(IOperation site) =>
        !site.IsInLoop() && site.Owner() is IFieldSymbol { IsStatic: true } or IMethodSymbol { MethodKind: MethodKind.StaticConstructor };

    /// <summary>Whether an extension method of the user's own could take a call that is meant for the framework's.</summary>
    public static bool MayBeTaken(IOperation site, ITypeSymbol receiver, string method, RuleContext context) =>
        Extensions.MayBeForeign(method, site.Syntax, site.SemanticModel!, context)
        && site.SemanticModel!.LookupSymbols(site.Syntax.SpanStart, receiver, method, includeReducedExtensionMethods: true).Any(found => !found.IsFramework());

    public static INamedTypeSymbol ReadOnlyChars(RuleContext context) =>
        Capability.TypesNamed("System.ReadOnlySpan`1", context.Compilation).First(Symbols.IsFramework).Construct(context.Compilation.GetSpecialType(SpecialType.System_Char));

    /// <summary>The conversion of <paramref name="value"/> to a span, if its place has one. It is an operator call before C# 14.</summary>
    public static IConversionOperation? Conversion(IOperation value) =>
        value.Parent is IConversionOperation { IsImplicit: true } conversion && conversion.Type.IsSpan() ? conversion : null;

    /// <summary>Whether the value goes straight into a <c>ReadOnlySpan</c> parameter, variable or result.</summary>
    public static bool IsTakenAsReadOnlySpan(IOperation value) =>
        Conversion(value) is { Type.Name: "ReadOnlySpan", Parent: var place }
        && (place is IReturnOperation or IVariableInitializerOperation or ISimpleAssignmentOperation || (place is IArgumentOperation && value.Syntax.Parent is ArgumentSyntax));

    /// <summary>The declaration that <paramref name="value"/> initialises, if it has one variable, which keeps that value and stays in its function.</summary>
    public static (ILocalSymbol Local, VariableDeclarationSyntax Syntax)? SteadyLocal(IOperation value) =>
        value.Parent is IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Symbol: var local } declarator }
        && declarator.Syntax.Parent is VariableDeclarationSyntax { Variables.Count: 1, Parent: LocalDeclarationStatementSyntax } syntax
        && Body.Of(value) is var body && body.References(local).Count > 0 && body.IsNeverReassigned(local) && !body.IsCaptured(local) && !Directives.AreInside(syntax)
            ? (local, syntax)
            : null;

    /// <summary>Whether the value is a variable or a field that can be read once more, in other words, with nothing to tell.</summary>
    public static bool IsRepeatable(IOperation value) =>
        value is ILocalReferenceOperation or IParameterReferenceOperation or IFieldReferenceOperation or IPropertyReferenceOperation { Arguments.IsEmpty: true }
        && Effects.Of(value).IsPure && value.HasOnly(part => part is not (IConditionalAccessInstanceOperation or IInvocationOperation or IObjectCreationOperation));

    /// <summary>The syntax of a call <c>receiver.Name(...)</c> with no <c>?.</c> before it, no named argument and no directive inside.</summary>
    public static (InvocationExpressionSyntax Call, MemberAccessExpressionSyntax Member)? PlainCall(IOperation call) =>
        call.Syntax is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax member } syntax
        && syntax.GetFirstToken().Parent is not (MemberBindingExpressionSyntax or BracketedArgumentListSyntax)
        && syntax.ArgumentList.Arguments.All(argument => argument.NameColon is null) && !Directives.AreInside(syntax)
            ? (syntax, member)
            : null;
}
