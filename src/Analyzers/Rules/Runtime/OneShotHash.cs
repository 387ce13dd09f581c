namespace Headroom.Analyzers.Rules.Runtime;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class OneShotHashAnalyzer() : OperationAnalyzer(Catalog.OneShotHash, OperationKind.Invocation, OperationKind.ObjectCreation)
{
    protected override string[] Methods { get; } = ["Create"];

    protected override bool AppliesTo(ProjectContext project) => project.Targets.Has(Capability.HashData);

    protected override Finding? Match(IOperation operation, RuleContext context) => OneShotHash.Match(operation, context);
}

/// <summary>A hash algorithm that is created only to hash whole inputs.</summary>
/// <param name="Algorithm">The class that has the static methods.</param>
/// <param name="Key">The key of an HMAC.</param>
/// <param name="Local">The local that holds the hasher, unless it is used on the spot.</param>
/// <param name="Disposals">The statements that dispose of that local.</param>
internal sealed record OneShotHash(IOperation Creation, INamedTypeSymbol Algorithm, IOperation? Key, IVariableDeclaratorOperation? Local, List<IInvocationOperation> Calls, List<IOperation> Disposals)
    : Finding(Creation.Syntax.GetLocation(), $"Use {Algorithm.Name}.HashData, which needs no hasher object")
{
    private const string Cryptography = "System.Security.Cryptography";

    public static OneShotHash? Match(IOperation creation, RuleContext context)
    {
        var (type, key) = creation switch
        {
            IInvocationOperation { TargetMethod: { IsStatic: true, Parameters.IsEmpty: true } method } => (method.ContainingType, null),
            IObjectCreationOperation { Type: INamedTypeSymbol { ContainingNamespace.Name: "Cryptography" } made, Initializer: null, Arguments.Length: <= 1 } call => (made, call.Arguments.For(0)),
            _ => default((INamedTypeSymbol?, IOperation?)),
        };
        if (type is null || AlgorithmOf(type, key is not null) is not { } algorithm)
        {
            return null;
        }

        var local = Handoff.Outermost(creation).Parent?.Parent as IVariableDeclaratorOperation;
        if (local is not null && (!Body.Of(local).IsNeverReassigned(local.Symbol) || Body.Of(local).IsCaptured(local.Symbol)
            || local.Syntax.Parent is not { Parent: LocalDeclarationStatementSyntax or UsingStatementSyntax } declaration || Directives.AreInside(declaration)))
        {
            return null;
        }

        var found = new OneShotHash(creation, algorithm, key, local, [], []);
        var uses = local is null ? [creation] : Body.Of(local).References(local.Symbol);
        if (!uses.All(use => found.Takes(use, context)) || found.Calls.Count == 0 || !found.CanDelayCreation())
        {
            return null;
        }

        // A read that fails would leave its bytes in the hasher for the next call.
        var stream = found.Calls.Select(call => call.Arguments.For(0)!).FirstOrDefault(IsStream);
        return stream is not null && found.Calls.Count > 1 ? null : found with
        {
            Doubt = stream is not null && !Streams.IsReadable(stream) ? $"if {stream.Quote()} is closed or cannot be read, HashData throws ArgumentException instead"
                : found.LeavesSuppression() ? $"{algorithm.Name} would move past a #pragma warning"
                : null,
        };
    }

    public static bool IsStream(IOperation source) => source.Type.Is("System.IO.Stream");

    private static INamedTypeSymbol? AlgorithmOf(INamedTypeSymbol type, bool hasKey)
    {
        string name = type.Name;
        if (!(hasKey ? name.StartsWith("HMAC", StringComparison.Ordinal) : name.StartsWith("SHA", StringComparison.Ordinal) || name.StartsWith("MD5", StringComparison.Ordinal))
            || !type.IsFramework() || !type.IsInNamespace(Cryptography))
        {
            return null;
        }

        // SHA256Managed and its kin derive from the algorithm.
        var algorithm = hasKey || type.IsAbstract ? type : type.BaseType;
        return algorithm?.GetMembers("HashData").IsEmpty == false ? algorithm : null;
    }

    /// <summary>Code often suppresses the warning about a weak algorithm for just the line that creates it.</summary>
    private bool LeavesSuppression() =>
        Creation.Root().Syntax is { ContainsDirectives: true } body && Calls.Max(call => call.Syntax.Span.End) is var end
        && body.DescendantTrivia(node => node.ContainsDirectives)
            .Any(trivia => trivia.IsKind(SyntaxKind.PragmaWarningDirectiveTrivia) && trivia.SpanStart > Creation.Syntax.SpanStart && trivia.SpanStart < end && !trivia.ToString().Contains("SYSLIB0021"));

    /// <summary>Adds one use of the hasher, if the static methods can stand in for it.</summary>
    private bool Takes(IOperation use, RuleContext context)
    {
        if (use.Parent is not IInvocationOperation { Syntax: InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax } syntax } call || Directives.AreInside(syntax)
            || (Local is not null && Disposals.Count > 0 && call.TargetMethod.Name is not ("Dispose" or "Clear")))
        {
            return false;
        }

        if (call.TargetMethod.Name is "Dispose" or "Clear")
        {
            Disposals.Add(call.Parent!);
            return Local?.Syntax.Parent!.Parent is LocalDeclarationStatementSyntax && call.Parent is IExpressionStatementOperation { Parent: IBlockOperation block } && block.Parent is not ITryOperation && !Body.Of(call).HasGoto;
        }

        // A hasher that is reused in a loop gains next to nothing.
        if (call.Arguments.For(0) is not { } source || source is IConversionOperation { OperatorMethod.ContainingType.IsRefLikeType: false, Type.IsRefLikeType: false }
            || (Local is not null && call.Ancestors().Any(outer => outer is ILoopOperation && !Local.IsWithin(outer))))
        {
            return false;
        }

        Calls.Add(call);
        bool isKnown = call.TargetMethod.Name switch
        {
            "ComputeHash" => call.Arguments.Length == 1 || (Key is null && syntax.ArgumentList.Arguments.All(argument => argument.NameColon is null)),
            "TryComputeHash" => Key is null,
            "ComputeHashAsync" => call.Parent is IAwaitOperation or IInvocationOperation { TargetMethod.Name: "ConfigureAwait", Parent: IAwaitOperation }
                && (call.Parent as IInvocationOperation)?.Arguments[0].Value.Type?.SpecialType is null or SpecialType.System_Boolean && source.Syntax.SpanStart <= syntax.ArgumentList.Arguments[0].Span.End,
            _ => false,
        };
        return isKnown && context.Supports(IsStream(source) ? Capability.StreamHashData : Key is null ? Capability.HashData : Capability.KeyedHashData, syntax);
    }

    /// <summary>An HMAC copies its key and rejects null when it is created, and SHA-3 may be missing from the platform. That must not be seen to happen later.</summary>
    private bool CanDelayCreation()
    {
        if (Key is null)
        {
            return !Algorithm.Name.StartsWith("SHA3_", StringComparison.Ordinal) || (Calls[0].Arguments.All(IsQuiet) && (Local is null || Handoff.Follows(Local, Calls[0], IsQuiet)));
        }

        // An operand with no type of its own would pick the overload for spans, which takes null for empty.
        if (Calls.Count > 1 || Key is IConversionOperation { IsImplicit: true } || Calls[0].Arguments.For(0)!.Syntax is CollectionExpressionSyntax
            || Key.Syntax.DescendantNodes().OfType<VariableDesignationSyntax>().Any() || Calls[0].Syntax.FirstAncestorOrSelf<InterpolationSyntax>() is not null)
        {
            return false;
        }

        bool isSourceQuiet = Calls[0].Arguments.All(IsQuiet);
        return Local is null || Handoff.IsImmediate(Local, Calls[0])
            ? isSourceQuiet || (IsEncoding(Key) && Key is IInvocationOperation)
            : isSourceQuiet && IsQuiet(Key) && Handoff.Follows(Local, Calls[0], IsQuiet);
    }

    private static bool IsQuiet(IOperation step) => Handoff.IsQuiet(step, IsEncoding);

    private static bool IsEncoding(IOperation step) => step switch
    {
        IPropertyReferenceOperation { Property: { IsStatic: true } property } => property.ContainingType.Is("System.Text.Encoding"),
        IInvocationOperation { TargetMethod.Name: "GetBytes", Instance: IPropertyReferenceOperation encoding, Type: IArrayTypeSymbol } => IsEncoding(encoding),
        IInvocationOperation { TargetMethod.Name: "FromBase64String" or "FromHexString" } call => call.TargetMethod.ContainingType.Is("System.Convert"),
        _ => false,
    };
}
