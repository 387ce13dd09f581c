namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ConstantFormatAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR3011", "Interpolate instead of parsing a constant format")
    {
        Message = "Use an interpolated string, whose format the compiler parses",
        Description = "string.Format parses its format on every call, and boxes each value that is a struct.",
    };

    private const int MostHoles = 32;

    /// <summary>How many characters of code the holes of one literal may hold and still read well.</summary>
    private const int MostCode = 100;

    protected override string[] Methods { get; } = ["Format", "AppendFormat"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        bool appends = call.TargetMethod.Is(BuilderUse.BuilderType, "AppendFormat");
        if ((!appends && !call.TargetMethod.Is("System.String", "Format")) || ConstantFormat.Of(call) is not { } found)
        {
            return null;
        }

        if (!UsesEachValue(found) || !ReadsWell(found) || !context.Supports(Capability.FastInterpolation, call.Syntax))
        {
            return null;
        }

        // An exception costs far more than its message.
        if (call.Nearest(OperationKind.Throw) is not null || MemberHome.RunsOnce(call))
        {
            return null;
        }

        bool hasPlace = appends
            ? CanTakeHandler(call, found)
            : call.Parent is not IExpressionStatementOperation && InterpolationPlaces.StaysAString(call);
        return !hasPlace ? null : found with
        {
            ReviewReason = ReviewReason(call, found),
            Payoff = PrecedesThrow(call) || JoinsLines(call) ? Payoff.AddsCode : Payoff.Clear,
        };
    }

    /// <summary>Whether the text is most likely the message of an exception that is thrown next.</summary>
    private static bool PrecedesThrow(IOperation call) =>
        call.Nearest(OperationKind.Block).Statements().LastOrDefault() is IThrowOperation
        || (call.Parent is IArgumentOperation { Parent: IInvocationOperation { TargetMethod: var user } }
            && user.HasAttribute("System.Diagnostics.CodeAnalysis.DoesNotReturnAttribute"));

    /// <summary>An interpolated string cannot be wrapped where the arguments were.</summary>
    private static bool JoinsLines(IInvocationOperation call) =>
        call.Syntax is InvocationExpressionSyntax { ArgumentList: var arguments }
        && arguments.GetLocation().GetLineSpan() is var lines
        && lines.StartLinePosition.Line != lines.EndLinePosition.Line;

    /// <summary>A value that fills several holes is evaluated for each.</summary>
    private static bool UsesEachValue(ConstantFormat found)
    {
        var (holes, values) = (found.Holes, found.Values);
        if (holes.Count is 0 or > MostHoles || holes.Exists(hole => hole.Index >= values.Count))
        {
            return false;
        }

        var uses = holes.GroupBy(hole => values[hole.Index]).ToList();
        return uses.Count == values.Count
            && uses.TrueForAll(use => use.Count() == 1 || IsRepeatable(use.Key, found));
    }

    /// <summary>Formatting may change a struct, of which each hole would get a copy.</summary>
    private static bool IsRepeatable(IOperation value, ConstantFormat found) =>
        SpanPlaces.IsRepeatable(value)
        && !value.Type.MayBeMutableStruct()
        && Effects.Of(found.Values).Changing(value) is null;

    private static bool ReadsWell(ConstantFormat found)
    {
        var (arguments, model) = (found.Arguments, found.Values[0].SemanticModel!);
        return arguments.TrueForAll(argument => FitsHole(argument) && HasPlainType(argument, model))
            && found.Literals.TrueForAll(literal =>
                literal.Holes.Sum(hole => arguments[hole.Index].Span.Length) <= MostCode);
    }

    /// <summary>With an <c>await</c> in a hole, the compiler calls <c>Format</c> itself.</summary>
    private static bool FitsHole(ExpressionSyntax argument) =>
        argument.ToString().IndexOfAny(['\r', '\n', '{']) < 0
        && !argument.DescendantTrivia(argument.Span).Any(trivia => trivia.IsKind(SyntaxKind.MultiLineCommentTrivia))
        && !argument.DescendantNodesAndSelf().Any(node => node is AwaitExpressionSyntax or LambdaExpressionSyntax);

    /// <summary>A hole gives no type to <c>null</c> or <c>default</c>.</summary>
    private static bool HasPlainType(ExpressionSyntax argument, SemanticModel model) =>
        model.GetTypeInfo(argument).Type is { TypeKind: not (TypeKind.Array or TypeKind.Dynamic) }
        && argument is not ImplicitObjectCreationExpressionSyntax
        && !argument.IsKind(SyntaxKind.DefaultLiteralExpression);

    /// <summary>The overload for a handler needs a receiver, and a culture that has a type.</summary>
    private static bool CanTakeHandler(IInvocationOperation call, ConstantFormat found) =>
        PlainCall.Of(call) is not null && found.Provider?.IsNullConstant() != true;

    private static string? ReviewReason(IInvocationOperation call, ConstantFormat found)
    {
        if (found.Provider is { } provider && !Cultures.IsInvariant(provider))
        {
            return $"{provider.Quote()} may give a custom formatter, which a hole calls differently";
        }

        if (HoleOrder.Misplaced(found) is { } value)
        {
            return $"{value.Quote()} would be evaluated after the holes before it";
        }

        return found.Appends && MayShowHalfDone(call, found)
            ? "the builder would get the first parts before the last value is evaluated"
            : null;
    }

    private static bool MayShowHalfDone(IInvocationOperation append, ConstantFormat found)
    {
        var effects = Effects.Of(found.Values);
        if (!effects.IsPure || effects.Reads.Any(read => read.Kind == AccessKind.Collection))
        {
            return true;
        }

        // An exception takes a builder with it that only this call of the function can reach.
        bool isLostOnThrow = append.Instance is ILocalReferenceOperation { Local: var builder }
            && Body.Of(append).IsUnshared(builder)
            && !Body.Of(append).IsCaptured(builder)
            && append.Nearest(OperationKind.Try) is null;
        return effects.MayThrow && !isLostOnThrow;
    }
}
