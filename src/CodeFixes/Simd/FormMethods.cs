using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Simd;

/// <summary>Adds the small inlined methods that hold a form, or an intrinsic with its form behind it.</summary>
internal sealed class FormMethods(Edit origin)
{
    private readonly HashSet<string> _added = [];

    /// <summary>The call that replaces an intrinsic. The method is added after the member that holds <paramref name="user"/>.</summary>
    public string Call(PortSwap port, List<string> operands, SyntaxNode user)
    {
        var (edit, method, instruction) = (origin.In(user), port.Call.TargetMethod, port.Instruction);
        var member = user.FirstAncestorOrSelf<MemberDeclarationSyntax>()!;

        // A control value has to stay a constant, so it moves into the method.
        var passed = Enumerable.Range(0, operands.Count).Where(i => !instruction.IsControl(i)).ToList();
        string[] names = [.. method.Parameters.Select((parameter, i) => !instruction.IsControl(i) ? parameter.Name
            : port.Call.Arguments[i].Value.Syntax is LiteralExpressionSyntax || parameter.Type.TypeKind == TypeKind.Enum ? operands[i] : $"{instruction.Operands[i].Constant}")];

        string body = Templates.Fill(Templates.Qualify(port.Form.Template, edit, user), names);
        string set = edit.Type(method.ContainingType, user), intrinsic = $"{set}.{method.Name}({string.Join(", ", names)})";
        string Type(ITypeSymbol type) =>
            Templates.Qualify(Lane.WidthOf(type) is > 0 and var width ? $"Vector{Math.Min(width, instruction.Bits)}<{Lane.Of(type)!.Keyword}>" : type.ToString(), edit, user);
        string parameters = string.Join(", ", passed.Select(i => $"{Type(method.Parameters[i].Type)} {names[i]}"));
        string code = port.KeepsIntrinsic ? $"{set}.IsSupported\n\t\t? {intrinsic}\n\t\t: {body}" : body;

        string purpose = $"{member.SyntaxTree.FilePath} {member.SpanStart} {parameters} {code}";
        var owner = (INamedTypeSymbol)edit.Model.GetDeclaredSymbol(member.Parent!)!;
        string name = edit.MemberName(owner, purpose, method.Name, method.Name + instruction.Lane.Name);
        if (_added.Add(purpose))
        {
            string inlining = $"[{edit.Type("System.Runtime.CompilerServices.MethodImplAttribute", user).Replace("MethodImplAttribute", "MethodImpl")}"
                + $"({edit.Type("System.Runtime.CompilerServices.MethodImplOptions", user)}.AggressiveInlining)]";
            edit.AddMemberUnder(user, member, $"{inlining}\nprivate static {(instruction.Shape.Contains('p') ? "unsafe " : "")}{Type(method.ReturnType)} {name}({parameters}) =>\n\t{code};");
        }

        return $"{name}({string.Join(", ", passed.Select(i => operands[i]))})";
    }
}
