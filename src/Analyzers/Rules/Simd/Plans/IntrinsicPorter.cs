namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Looks up the equivalents of intrinsics, and decides how each can stand where its call does.</summary>
internal sealed class IntrinsicPorter(IsaAnalysis isa, PortWidth width, RuleContext context)
{
    private readonly InstructionReader _reader = new(new VectorValues(isa.Source));

    /// <summary>The newest version of .NET whose vector APIs every target of this code has, or 0.</summary>
    public static int RuntimeAt(SyntaxNode site, RuleContext context) =>
        Capability.VectorApis.FirstOrDefault(entry => context.Supports(entry.Apis, site)).Version;

    /// <summary>Null if the call has no equivalent that every target can use.</summary>
    public PortableEquivalent? EquivalentOf(IInvocationOperation call) =>
        Translate(call) is var (instruction, equivalent) && equivalent.Since <= instruction.Runtime ? equivalent : null;

    /// <summary>Adds the port of a call to one of the plan's lists, or tells the plan why there is none.</summary>
    public void Port(IInvocationOperation call, PortPlan plan, List<Replacement> replacements)
    {
        string name = Intrinsics.NameOf(call.TargetMethod);
        if (Translate(call) is not var (instruction, equivalent))
        {
            string detail = call.Arguments.Any(IsVariableControl) ? " for a control value that is not constant" : "";
            plan.Refuse($"{name} has no cross-platform form{detail}");
            return;
        }

        // CPUs that have the intrinsic go on running code that is ported in place, and must not get slower.
        bool keepsIntrinsic = equivalent.IsSlower && replacements == plan.InPlace;
        var port = new IntrinsicReplacement(call, instruction, equivalent, call.Syntax)
        {
            KeepsIntrinsic = keepsIntrinsic,
            NeedsMethod = keepsIntrinsic || !Operands.FitInPlace(call, new Template(equivalent.Text)),
        };
        port = keepsIntrinsic ? ForAnyCaller(port) : port;
        if ((Obstacle(port, name) ?? RivalExtension(port)) is { } obstacle)
        {
            plan.Refuse(obstacle);
            return;
        }

        plan.Hazard ??= port.Equivalent.Hazard;
        plan.AssumesLittleEndian |= port.Equivalent.AssumesLittleEndian;
        replacements.Add(port.NeedsMethod ? port : WithOperatorAround(port));
    }

    private static bool IsVariableControl(IArgumentOperation argument) =>
        !argument.Value.ConstantValue.HasValue
        && argument.Parameter!.HasAttribute("System.Diagnostics.CodeAnalysis.ConstantExpectedAttribute");

    /// <summary>A method should not rely on what one caller passes, where that can be avoided.</summary>
    private static IntrinsicReplacement ForAnyCaller(IntrinsicReplacement port)
    {
        var general = port.Instruction.ForAnyVectors();
        return IntrinsicTable.Find(general) is { } equivalent && equivalent.Since <= general.Runtime
            ? port with { Instruction = general, Equivalent = equivalent }
            : port;
    }

    private static string? Obstacle(IntrinsicReplacement port, string name)
    {
        if (port.Equivalent.Since > port.Instruction.Runtime)
        {
            return $"the cross-platform form of {name} needs .NET {port.Equivalent.Since}";
        }

        if (Directives.AreInside(port.Replaced))
        {
            return $"a directive stands inside the call of {name}";
        }

        if (port.Call.IsQuoted())
        {
            return $"a callee gets the text of the call of {name} through CallerArgumentExpression";
        }

        bool canAddMethod = port.Replaced.FirstAncestorOrSelf<MemberDeclarationSyntax>()?.Parent
            is ClassDeclarationSyntax or StructDeclarationSyntax
                or RecordDeclarationSyntax or InterfaceDeclarationSyntax;
        return port.NeedsMethod && !canAddMethod ? $"the form of {name} needs a method of its own" : null;
    }

    /// <summary>Takes in the operator around the call, to avoid <c>!(a == b)</c> and <c>x = x + y</c>.</summary>
    private static IntrinsicReplacement WithOperatorAround(IntrinsicReplacement port)
    {
        var outer = port.Call.Syntax.Parent!;
        if (Directives.AreInside(outer))
        {
            return port;
        }

        string text = port.Equivalent.Text;
        string? merged = (outer.Kind(), port.Call.Parent?.Type?.SpecialType) switch
        {
            (SyntaxKind.LogicalNotExpression, _) when text.Contains(" == ") => text.Replace(" == ", " != "),
            (SyntaxKind.CastExpression, SpecialType.System_Int32) when text.Contains("Count(_0)") =>
                text.Substring(text.IndexOf("BitOperations", StringComparison.Ordinal)),
            (SyntaxKind.CastExpression, SpecialType.System_UInt32) when text.Contains("(int)_0") =>
                text.Substring("(int)".Length),
            (SyntaxKind.SimpleAssignmentExpression, _) when IsUpdateByOperator(port) =>
                text.Replace(" _1", "= _1"),
            _ => null,
        };
        return merged is null ? port : new(port.Call, port.Instruction, port.Equivalent with { Text = merged }, outer);
    }

    private static bool IsUpdateByOperator(IntrinsicReplacement port) =>
        port.Equivalent.Text is "_0 + _1" or "_0 - _1" or "_0 * _1" or "_0 / _1" or "_0 & _1" or "_0 | _1" or "_0 ^ _1"
        && port.Call.Parent is ISimpleAssignmentOperation { Target: var target }
        && target.Variable() is { } variable
        && variable.IsSameAs(port.Call.Arguments.For(0).Variable());

    /// <summary>A helper may lie in a file that sees other extension methods than the guard does.</summary>
    private string? RivalExtension(IntrinsicReplacement port) =>
        new Template(port.Equivalent.Text).ExtensionCalls
            .Select(name => Extensions.ReviewReason(name, port.Call, context))
            .FirstOrDefault(reason => reason is not null);

    private (Instruction, PortableEquivalent)? Translate(IInvocationOperation call) =>
        _reader.Read(call, RuntimeAt(call.Syntax, context), width) is { } instruction
        && IntrinsicTable.Find(instruction) is { } equivalent
            ? (instruction, equivalent)
            : null;
}
