using Headroom.Analyzers.Rules.Simd;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Simd;

/// <summary>Writes the part of <see cref="TableRunner"/> that runs each equivalent beside its intrinsic.</summary>
internal static class TableProgram
{
    public const string Usings = """
        using System;
        using System.Numerics;
        using System.Runtime.Intrinsics;
        using System.Runtime.Intrinsics.Arm;
        using System.Runtime.Intrinsics.X86;

        """;

    /// <summary>CPUs give different NaNs from these, so any NaN equals any other.</summary>
    private static readonly string[] Arithmetic =
    [
        "Add", "Subtract", "Multiply", "Divide", "Sqrt", "Round", "Floor", "Ceiling", "Dot", "Double",
        "AdvSimd.Min", "AdvSimd.Max", "Arm64.Min", "Arm64.Max",
    ];

    public static CSharpCompilation Compile(string framework, params string[] sources) =>
        CSharpCompilation.Create(
            "Forms",
            sources.Select(source => CSharpSyntaxTree.ParseText(source)),
            Workspaces.ReferencesOf(framework),
            new(OutputKind.ConsoleApplication, allowUnsafe: true, optimizationLevel: OptimizationLevel.Release));

    public static string Source(List<TableEntry> entries) => $$"""
        {{Usings}}
        static unsafe partial class TableRunner
        {
        static int Main(string[] files) => Compare(files);
        static partial void RunAll()
        {
        {{string.Join("\n", entries.Select(RunStatement))}}
        }
        {{string.Join("\n", entries.Select(Method))}}
        }
        """;

    private static string RunStatement(TableEntry entry, int number)
    {
        string name = $"{entry.Call} with {SampleArguments.Parameters(entry.Method)} as {entry.Equivalent}";
        bool isArithmetic = Arithmetic.Any(Intrinsics.NameOf(entry.Method).Contains);
        int nanBits = isArithmetic && Lane.Of(entry.Method.ReturnType) is { IsFloat: true } lane ? lane.Bits : 0;
        string lanes = $"({entry.Lane.Bits}, {(entry.Lane.IsFloat ? "true" : "false")})";
        return $"Run(\"{name}\", {Intrinsics.SetOf(entry.Method)}.IsSupported, &E{number}, {lanes}, {nanBits});";
    }

    private static string Method(TableEntry entry, int number)
    {
        // Passing the value by pointer also checks that the equivalent has the intrinsic's own type.
        var result = entry.Method.ReturnType;
        string Use(string code) => entry.Method.ReturnsVoid
            ? $"{code};"
            : $"{{ var value = {code}; *({result}*)(data + Result) = *Exactly<{result}>(&value); }}";

        string locals = string.Join(" ", entry.Method.Parameters.Select(Local));
        string body = $"{locals} if (real) {Use(entry.Call)} else {Use(entry.Equivalent)}";
        return $"static void E{number}(bool real, byte* data) {{ {body} }}";
    }

    private static string Local(IParameterSymbol parameter)
    {
        string cast = parameter.Type is IPointerTypeSymbol ? $"({parameter.Type})" : $"*({parameter.Type}*)";
        return $"var {SampleArguments.NameOf(parameter)} = {cast}(data + ({parameter.Ordinal} * Slot));";
    }
}
