using System.Globalization;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>One call of a fixture's method, with all that can be seen of it.</summary>
/// <param name="Exception">The full name of the type that it threw, or null.</param>
public sealed record Run(string Method, string Call, string Result, string? Exception);

/// <summary>Compiles a fixture, and calls each public static method of its class <c>Fixture</c>.</summary>
public static class Runner
{
    private const int Calls = 300;

    /// <summary>Unlike the invariant culture, so that a fix which changes how numbers are written shows.</summary>
    private static readonly CultureInfo Culture = new("")
    {
        NumberFormat = { NumberDecimalSeparator = ",", NumberGroupSeparator = ".", NegativeSign = "~" },
    };

    /// <returns>The runs in a fixed order. For a generated fixture, they stop at the first that does not end.</returns>
    public static async Task<List<Run>> RunAsync(Fixture fixture, Project project)
    {
        var compilation = (await project.GetCompilationAsync())!;
        using var image = new MemoryStream();
        var emitted = (fixture.MayNotEnd ? Fuel.AddTo(compilation) : compilation).Emit(image);
        Assert.True(emitted.Success, string.Join("\n", emitted.Diagnostics));
        image.Position = 0;

        var context = new AssemblyLoadContext(null, isCollectible: true);
        var assembly = context.LoadFromStream(image);
        var runs = await Task.Run(() => RunAll(assembly, fixture)).WaitAsync(TimeSpan.FromMinutes(2));
        context.Unload();
        return runs;
    }

    private static List<Run> RunAll(Assembly assembly, Fixture fixture)
    {
        CultureInfo.CurrentCulture = Culture;
        var fuel = fixture.MayNotEnd ? new Fuel(assembly) : null;
        var runs = assembly.GetExportedTypes()
            .Where(type => type.Name == "Fixture")
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly))
            .Where(method => !method.IsGenericMethod && !method.IsSpecialName)
            .SelectMany(method => Exercise(method, fixture));
        return [.. runs.TakeWhile(_ => fuel?.Refill() ?? true)];
    }

    private static IEnumerable<Run> Exercise(MethodInfo method, Fixture fixture)
    {
        Type[] types =
        [
            .. method.GetParameters()
                .Select(parameter => parameter.ParameterType)
                .Select(type => type.IsByRef ? type.GetElementType()! : type),
        ];
        var invoke = Invoker(method, types);
        for (int seed = 0; seed < (types.Length == 0 ? 2 : Calls); seed++)
        {
            object?[] arguments = new Inputs(seed, fixture.LowerBounds).For(types);
            string call = $"{method.Name}({Values.Show(arguments)[1..^1]})";
            string? result = null;
            string? thrown = Record.Exception(() => result = Values.Show(invoke(arguments)))?.GetType().FullName;
            yield return new Run(method.Name, call, $"{thrown ?? result}, leaving {Values.Show(arguments)}", thrown);
        }
    }

    /// <summary>Reflection cannot pass spans, so the call is compiled. <c>ref</c> arguments are written back.</summary>
    private static Func<object?[], object?> Invoker(MethodInfo method, Type[] types)
    {
        var arguments = Expression.Parameter(typeof(object[]));
        var variables = types.Select(Expression.Variable).ToArray();
        var result = Expression.Variable(typeof(object));
        var unpack = variables.Select((variable, i) => Expression.Assign(variable, Unpack(Argument(i), variable.Type)));
        var writeBack = variables.Index()
            .Where(variable => !variable.Item.Type.IsByRefLike)
            .Select(variable => Expression.Assign(Argument(variable.Index), Box(variable.Item)));
        var call = Expression.TryFinally(
            Expression.Assign(result, Box(Expression.Call(method, variables))),
            Expression.Block([.. writeBack, Expression.Empty()]));
        var body = Expression.Block(variables.Append(result), [.. unpack, call, result]);
        return Expression.Lambda<Func<object?[], object?>>(body, arguments).Compile();

        Expression Argument(int i) => Expression.ArrayAccess(arguments, Expression.Constant(i));
    }

    private static Expression Unpack(Expression argument, Type type)
    {
        if (!type.IsByRefLike)
        {
            return Expression.Convert(argument, type);
        }

        string view = type.Name.StartsWith("Span") ? nameof(Slice.Writable) : nameof(Slice.ReadOnly);
        return Expression.Call(Expression.Convert(argument, typeof(Slice)), view, type.GetGenericArguments());
    }

    private static Expression Box(Expression value) => value.Type == typeof(void)
        ? Expression.Block(value, Expression.Constant(null))
        : Expression.Convert(value.Type.IsByRefLike ? Expression.Call(value, "ToArray", null) : value, typeof(object));
}
