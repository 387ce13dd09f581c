using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>
/// The small inlined method that holds an equivalent, or an intrinsic with that behind it. One serves a whole type.
/// </summary>
/// <param name="user">Where it is called.</param>
internal sealed class EquivalentMethod(IntrinsicReplacement port, SyntaxNode user, Edit edit)
{
    private const string CompilerServices = "System.Runtime.CompilerServices";

    private readonly IMethodSymbol _intrinsic = port.Call.TargetMethod;
    private readonly MemberDeclarationSyntax _member = user.FirstAncestorOrSelf<MemberDeclarationSyntax>()!;

    /// <summary>A control value has to stay a constant, so it moves into the method.</summary>
    private readonly ControlValue? _control = ControlValue.Of(port);

    private TypeDeclarationSyntax Type => (TypeDeclarationSyntax)_member.Parent!;

    /// <summary>The call that replaces the intrinsic. It adds the method, unless the type has it already.</summary>
    /// <param name="operands">The text of the arguments, in the order of the parameters.</param>
    public string Call(List<string> operands)
    {
        var declared = _intrinsic.Parameters.Where(IsPassed).ToList();
        string parameters = $"({string.Join(", ", declared.Select(passed => $"{NameOf(passed.Type)} {passed.Name}"))})";
        string body = Body();
        string name = Existing(parameters, body) ?? Add(parameters, body);

        // Arguments that are named out of order keep their order, in which they run.
        var written = port.Call.Arguments.Select(argument => argument.Parameter!).Where(IsPassed).ToList();
        bool needsNames = !written.SequenceEqual(declared, SymbolEqualityComparer.Default);
        var arguments = written.Select(passed => (needsNames ? $"{passed.Name}: " : "") + operands[passed.Ordinal]);
        return $"{name}({string.Join(", ", arguments)})";
    }

    private static bool IsPrivate(MemberDeclarationSyntax member) =>
        member.Modifiers.Any(SyntaxKind.PrivateKeyword)
        || !member.Modifiers.Any(modifier => SyntaxFacts.IsAccessibilityModifier(modifier.Kind()));

    private static bool IsStatic(MemberDeclarationSyntax member) => member.Modifiers.Any(SyntaxKind.StaticKeyword);

    private bool IsPassed(IParameterSymbol parameter) => parameter.Ordinal != _control?.Ordinal;

    /// <summary>The methods of the type that every configuration has which compiles the user.</summary>
    private IEnumerable<MethodDeclarationSyntax> Neighbours()
    {
        var open = Branch.Around(user.SyntaxTree, user.SpanStart);
        return Type.Members.OfType<MethodDeclarationSyntax>()
            .Where(method => Branch.Around(method.SyntaxTree, method.Span.End).TrueForAll(open.Contains));
    }

    /// <summary>The name of the same method from an earlier fix, or null.</summary>
    private string? Existing(string parameters, string body)
    {
        var (list, expression) = (SyntaxFactory.ParseParameterList(parameters), SyntaxFactory.ParseExpression(body));
        return Neighbours()
            .Where(method => IsStatic(method) && SyntaxFactory.AreEquivalent(method.ParameterList, list))
            .FirstOrDefault(method => SyntaxFactory.AreEquivalent(method.ExpressionBody?.Expression, expression))
            ?.Identifier.Text;
    }

    private string Add(string parameters, string body)
    {
        // Private static methods come after the visible ones and before the other private ones.
        var after = Neighbours().LastOrDefault(method => IsStatic(method) || !IsPrivate(method)) ?? _member;
        string stem = _intrinsic.Name + _control?.Name;
        string home = $"{Type.SyntaxTree.FilePath} {after.SpanStart} {ConditionalMembers.ConditionFor(user, after)}";
        string name = edit.MemberName(
            (INamedTypeSymbol)edit.Model.GetDeclaredSymbol(Type)!,
            purpose: $"{home} {OverloadGroup(body)}",
            stem,
            stem + port.Instruction.Lane.Name,
            $"{stem}Vector{port.Instruction.Bits}");

        string modifiers = port.Instruction.Shape.Contains('p') ? "private static unsafe" : "private static";
        string header = $"{modifiers} {NameOf(_intrinsic.ReturnType)} {name}{parameters}";
        edit.AddMemberFor(user, after, $"{Inlining()}\n{header} =>\n{Code.Indent(body)};");
        return name;
    }

    /// <summary>The same for methods that may share a name, as those for the overloads of an intrinsic do.</summary>
    private string OverloadGroup(string body)
    {
        var call = port.Instruction;
        bool servesAnyCaller = port.KeepsIntrinsic && call.Operands.SequenceEqual(call.ForAnyVectors().Operands);
        return servesAnyCaller ? $"{Intrinsics.NameOf(_intrinsic)} {_control?.Text}" : $"{_intrinsic} {body}";
    }

    private string Body()
    {
        string[] operands = [.. _intrinsic.Parameters.Select(taken => IsPassed(taken) ? taken.Name : _control!.Text)];
        string equivalent = TemplateWriter.Fill(TemplateWriter.Qualify(port.Equivalent.Text, edit, user), operands);
        if (!port.KeepsIntrinsic)
        {
            return equivalent;
        }

        string set = edit.Type(_intrinsic.ContainingType, user);
        string call = $"{set}.{_intrinsic.Name}({string.Join(", ", operands)})";
        return $"{set}.IsSupported\n{Code.Indent($"? {call}\n: {equivalent}")}";
    }

    private string NameOf(ITypeSymbol type)
    {
        if (!type.IsVector())
        {
            return type.ToString();
        }

        int bits = Math.Min(Vectors.WidthOf(type), port.Instruction.Bits);
        return TemplateWriter.Qualify($"Vector{bits}<{Lane.Of(type)!.Keyword}>", edit, user);
    }

    private string Inlining()
    {
        string attribute = edit.Type($"{CompilerServices}.MethodImplAttribute", user).Replace("ImplAttribute", "Impl");
        return $"[{attribute}({edit.Type($"{CompilerServices}.MethodImplOptions", user)}.AggressiveInlining)]";
    }
}
