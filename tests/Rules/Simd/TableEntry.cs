using Headroom.Analyzers.Rules.Simd;
using Headroom.CodeFixes.Rules.Simd;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Simd;

/// <summary>A call of an intrinsic, and the equivalent that the table gives for it.</summary>
internal sealed record TableEntry(IMethodSymbol Method, string Call, string Equivalent)
{
    private static readonly string[] Sets =
    [
        "X86.Sse", "X86.Sse2", "X86.Sse3", "X86.Ssse3", "X86.Sse41", "X86.Sse42", "X86.Avx", "X86.Avx2", "X86.Fma",
        "X86.Popcnt", "X86.Lzcnt", "X86.Bmi1", "X86.Bmi2", "Arm.AdvSimd", "Arm.ArmBase", "Arm.Crc32",
    ];

    public Lane Lane => Lane.Of(Method.Parameters[0].Type)!;

    /// <summary>Offers every overload of every intrinsic to the table.</summary>
    /// <param name="runtimes">The versions of .NET to ask for, for which the table may choose differently.</param>
    public static List<TableEntry> All(string framework, params int[] runtimes)
    {
        var methods = MethodsIn(framework).Where(MayBeInTable)
            .SelectMany((method, seed) => SampleArguments.For(method, new Random(seed)).Select(Caller(method)))
            .Select((caller, number) => $"static {caller.Replace("NAME", $"M{number}")}");
        var compilation = TableProgram.Compile(
            framework, $"{TableProgram.Usings}static unsafe class Calls {{\n{string.Join("\n", methods)}\n}}");
        var model = compilation.GetSemanticModel(compilation.SyntaxTrees[0]);
        var reader = new InstructionReader(new VectorValues(new SourceIndex(compilation)));
        var entries =
            from body in model.SyntaxTree.GetRoot().DescendantNodes().OfType<ArrowExpressionClauseSyntax>()
            let call = (IInvocationOperation)model.GetOperation(body.Expression)!
            let arguments = call.Arguments.Select(argument => argument.Syntax.ToString()).ToList()
            from runtime in runtimes
            from width in new[] { PortWidth.Unchanged, PortWidth.InHalves }
            let instruction = reader.Read(call, runtime, width)
            let equivalent = instruction is null ? null : IntrinsicTable.Find(instruction)
            where equivalent?.Since <= runtime
            let text = TemplateWriter.Fill(equivalent.Text, arguments)
            select new TableEntry(call.TargetMethod, $"{call.Syntax}", text.Replace("\n", " ").Replace("\t", ""));
        return [.. entries.Distinct()];
    }

    private static IEnumerable<IMethodSymbol> MethodsIn(string framework)
    {
        var compilation = TableProgram.Compile(framework);
        return Sets.Select(set => compilation.GetTypeByMetadataName("System.Runtime.Intrinsics." + set)!)
            .SelectMany(set => set.GetTypeMembers().Add(set))
            .SelectMany(set => set.GetMembers().OfType<IMethodSymbol>())
            .Where(method => method is { MethodKind: MethodKind.Ordinary, Parameters.Length: > 0 and <= 3 });
    }

    private static Func<string[], string> Caller(IMethodSymbol method) => arguments =>
        $"{method.ReturnType} NAME({SampleArguments.Parameters(method)}) => "
        + $"{Intrinsics.NameOf(method)}({string.Join(", ", arguments)});";

    /// <summary>Saves binding thousands of calls that the table does not name.</summary>
    private static bool MayBeInTable(IMethodSymbol method)
    {
        int width = Vectors.WidestIn(method);
        var operands = method.Parameters.Select(parameter => Operand.Of(parameter.Type, width)).ToList();
        if (operands.Contains(null) || method.ReturnType.IsTupleType)
        {
            return false;
        }

        var set = method.ContainingType.ContainingType ?? method.ContainingType;
        var result = Lane.Of(method.ReturnType) ?? operands[0]!.Lane;
        var constants = operands.Select(operand => operand! with { Constant = 1 });
        return IntrinsicTable.Find(new(set.Name, method.Name, width, [.. constants], result, Runtime: 10)) is not null;
    }
}
