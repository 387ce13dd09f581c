using System.Text;
using Headroom.Analyzers.Analysis;
using Headroom.Analyzers.Rules.Simd;
using Headroom.CodeFixes.Simd;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Headroom.Tests.Simd;

/// <summary>Offers every overload of every intrinsic to the table, and writes a program that runs each form beside its instruction.</summary>
internal static class FormProgram
{
    private const string Usings = "using System; using System.Numerics; using System.Runtime.Intrinsics; using System.Runtime.Intrinsics.Arm; using System.Runtime.Intrinsics.X86;\n";

    private static readonly string[] Sets =
        [.. "Sse Sse2 Sse3 Ssse3 Sse41 Sse42 Avx Avx2 Fma Popcnt Lzcnt Bmi1 Bmi2".Split(' ').Select(set => "X86." + set), "Arm.AdvSimd", "Arm.ArmBase", "Arm.Crc32"];

    /// <summary>The processors give different NaNs from these, so any NaN equals any other.</summary>
    private static readonly string[] Arithmetic = ["Add", "Subtract", "Multiply", "Divide", "Sqrt", "Round", "Floor", "Ceiling", "Dot", "Double", "AdvSimd.Min", "AdvSimd.Max", "Arm64.Min", "Arm64.Max"];

    public sealed record Entry(string Set, string Call, string Locals, string Form, string? Result, Lane Lane)
    {
        public string Name => $"{Call} with {Locals}";
    }

    public static CSharpCompilation Compile(string framework, params string[] sources) =>
        CSharpCompilation.Create(
            "Forms",
            sources.Select(source => CSharpSyntaxTree.ParseText(source)),
            Workspaces.ReferencesOf(framework),
            new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true, optimizationLevel: OptimizationLevel.Release));

    /// <param name="runtimes">The versions of .NET to ask the table for, which may choose different forms.</param>
    public static List<Entry> Entries(string framework, params int[] runtimes)
    {
        var empty = Compile(framework);
        var methods = Sets.Select(set => empty.GetTypeByMetadataName("System.Runtime.Intrinsics." + set)!)
            .SelectMany(set => set.GetTypeMembers().Add(set))
            .SelectMany(set => set.GetMembers().OfType<IMethodSymbol>())
            .Where(method => method is { MethodKind: MethodKind.Ordinary, Parameters.Length: > 0 and <= 3 } && method.Parameters.All(p => Lane.Of(Underlying(p.Type)) is not null))
            .Where(MayHaveForm)
            .ToList();
        var candidates = methods.SelectMany((method, seed) => Arguments(method, new Random(seed)).Select(arguments => (Method: method, Arguments: arguments))).ToList();

        string Locals(IMethodSymbol method) => string.Join(", ", method.Parameters.Select((parameter, i) => $"{Short(parameter.Type)} {(char)('a' + i)}"));
        var source = new StringBuilder(Usings + "static unsafe class Calls {\n");
        foreach (var ((method, arguments), i) in candidates.Select((candidate, i) => (candidate, i)))
        {
            source.AppendLine($"static {Short(method.ReturnType)} M{i}({Locals(method)}) => {Instructions.NameOf(method)}({string.Join(", ", arguments)});");
        }

        var compilation = Compile(framework, source + "}");
        var model = compilation.GetSemanticModel(compilation.SyntaxTrees[0]);
        var reader = new Instructions(new SourceIndex(compilation));
        var calls = model.SyntaxTree.GetRoot().DescendantNodes().OfType<ArrowExpressionClauseSyntax>().Select(body => (IInvocationOperation)model.GetOperation(body.Expression)!);
        return [.. (from pair in candidates.Zip(calls)
                    from runtime in runtimes
                    let instruction = reader.Describe(pair.Second, runtime, narrowed: false)
                    let form = instruction is null ? null : IntrinsicTable.Find(instruction)
                    where form?.Since <= runtime
                    let method = pair.First.Method
                    select new Entry(
                        Instructions.SetOf(method),
                        pair.Second.Syntax.ToString(),
                        Locals(method),
                        Templates.Fill(form.Template, pair.First.Arguments),
                        method.ReturnsVoid ? null : Short(method.ReturnType),
                        instruction.Lane)).Distinct()];
    }

    /// <summary>The list of entries that <c>FormRunner.cs</c> is compiled with.</summary>
    public static string Source(List<Entry> entries)
    {
        var source = new StringBuilder(Usings + "static unsafe partial class FormRunner {\nstatic int Main(string[] files) => Compare(files);\nstatic partial void RunAll() {\n");
        var methods = new StringBuilder();
        foreach (var (entry, i) in entries.Select((entry, i) => (entry, i)))
        {
            int nanBits = Arithmetic.Any(entry.Call.Split('(')[0].Contains) ? entry.Result?.Contains("float") == true ? 32 : entry.Result?.Contains("double") == true ? 64 : 0 : 0;
            source.AppendLine($"Run(\"{entry.Name} as {entry.Form}\", {entry.Set}.IsSupported, &E{i}, {entry.Lane.Bits}, {(entry.Lane.IsFloat ? "true" : "false")}, {nanBits});");
            var locals = entry.Locals.Split(", ").Select(local => local.Split(' ')).Select((local, slot) =>
                $"var {local[1]} = {(local[0].EndsWith('*') ? "" : "*")}({local[0].TrimEnd('*')}*)(data + {32 * slot});");

            // Passing the value by pointer also checks that the form has the instruction's own type.
            string Use(string code) => entry.Result is null ? $"{code};" : $"{{ var value = {code}; *({entry.Result}*)(data + 96) = *Exactly<{entry.Result}>(&value); }}";
            methods.AppendLine($"static void E{i}(bool real, byte* data) {{ {string.Join(" ", locals)} if (real) {Use(entry.Call)} else {Use(entry.Form)} }}");
        }

        return $"{source}}}\n{methods}}}\n";
    }

    /// <summary>A quick first sieve, which saves binding thousands of calls that the table does not name.</summary>
    private static bool MayHaveForm(IMethodSymbol method)
    {
        int width = Instructions.WidthOf(method);
        var operands = method.Parameters.Select(parameter => new Operand(
            Lane.WidthOf(parameter.Type) is > 0 and var own ? own == width ? 'v' : 'h' : parameter.Type is IPointerTypeSymbol ? 'p' : 's',
            Lane.Of(Underlying(parameter.Type))!)
        { Constant = 1 }).ToList();
        var set = method.ContainingType.ContainingType ?? method.ContainingType;
        return !method.ReturnType.IsTupleType
            && IntrinsicTable.Find(new(set.Name, method.Name, width, operands[0].Lane, Lane.Of(method.ReturnType) ?? operands[0].Lane, [.. operands], Runtime: 10, IsChecked: false)) is not null;
    }

    /// <summary>Lists of arguments that reach each condition of the table: control values, zeros, repeats, masks and constant indices.</summary>
    private static IEnumerable<string[]> Arguments(IMethodSymbol method, Random random)
    {
        string[] plain = [.. method.Parameters.Select((_, i) => ((char)('a' + i)).ToString())];
        string[] With(string[] arguments, int index, string value) => [.. arguments.Select((argument, i) => i == index ? value : argument)];
        int control = method.Parameters.ToList().FindIndex(parameter => parameter.HasAttribute("System.Diagnostics.CodeAnalysis.ConstantExpectedAttribute"));
        var (type, lane) = (method.Parameters[0].Type, Lane.Of(method.Parameters[0].Type)!);
        string vector = $"Vector{Lane.WidthOf(type)}";
        List<string[]> lists = [plain];
        if (control >= 0)
        {
            var parameter = method.Parameters[control];
            int Limit(string name, int otherwise) => parameter.GetAttributes().SelectMany(attribute => attribute.NamedArguments).Where(pair => pair.Key == name).Select(pair => Convert.ToInt32(pair.Value.Value)).Append(otherwise).First();
            var (low, high) = (Limit("Min", 0), Limit("Max", 255));
            int[] values = parameter.Type.TypeKind == TypeKind.Enum ? [.. Enumerable.Range(0, 16), 17]
                : method.Name.EndsWith("BitLane") || method.Name == "AlignRight" ? [random.Next(1, 16), random.Next(16, 40)]
                : method.Name.StartsWith("Shift") ? [random.Next(1, lane.Bits), lane.Bits]
                : method.Name.StartsWith("Extract") || method.Name.StartsWith("Insert") ? [random.Next(2), 128 / lane.Bits - 1]
                : [random.Next(256), random.Next(256), random.Next(256), 255];
            lists = [.. values.Select(value => With(plain, control, (parameter.Type.TypeKind == TypeKind.Enum ? $"({Short(parameter.Type)})" : "") + Math.Clamp(value, low, high)))];
            if (method.Name.StartsWith("Shift") && method.ContainingNamespace.Name == "X86")
            {
                lists.Add(plain);
            }
        }

        if (method.Name is "UnpackLow" or "UnpackHigh")
        {
            lists.Add(With(plain, 1, $"{Short(type)}.Zero"));
        }

        if (method.Name is "Shuffle" or "AlignRight" && plain.Length == 3)
        {
            lists.Add(With(lists[0], 1, "a"));
        }

        if (method.Name == "BlendVariable")
        {
            lists.Add(With(plain, 2, $"{vector}.LessThan(c, a)"));
        }

        if (method.Name is "Shuffle" or "VectorTableLookup" && lane.Bits == 8 && Lane.WidthOf(method.Parameters[1].Type) == Lane.WidthOf(type))
        {
            string Indices(int mask) => $"{vector}.Create((byte){string.Join(", ", Enumerable.Range(0, Lane.WidthOf(type) / 8).Select(_ => random.Next(256) & mask))}){lane.From(Lane.Byte)}";
            lists.AddRange([With(plain, 1, Indices(0x8F)), With(plain, 1, Indices(0xFF)), With(plain, 1, $"b & {vector}.Create({lane.Literal(15)})")]);
        }

        return lists;
    }

    private static ITypeSymbol Underlying(ITypeSymbol type) => (type as INamedTypeSymbol)?.EnumUnderlyingType ?? type;

    private static string Short(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat);
}
