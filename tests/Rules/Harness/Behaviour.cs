using System.Collections;
using System.Globalization;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>Runs a fixture before and after a fix, and compares results, exceptions and the arguments afterwards.</summary>
public static class Behaviour
{
    private const int Calls = 300;

    /// <summary>A culture unlike the invariant one, so that a fix which changes how numbers are written shows.</summary>
    private static readonly CultureInfo Culture = new("") { NumberFormat = { NumberDecimalSeparator = ",", NumberGroupSeparator = ".", NegativeSign = "~" } };

    public static async Task AssertSameAsync(Fixture fixture, Solution before, Solution after)
    {
        foreach (var project in before.Projects)
        {
            var expected = await RunAsync(fixture, project);
            var actual = await RunAsync(fixture, after.GetProject(project.Id)!);
            Assert.True(expected.Any(run => !run.Threw), $"No public static method of Fixture ran to its end, so nothing was compared. {expected.FirstOrDefault()}");
            Assert.Equal(expected.Count, actual.Count);
            foreach (var (was, now) in expected.Zip(actual))
            {
                if (was != now && !(was.Threw && (fixture.ValidInputsOnly || was.Result.StartsWith(nameof(PlatformNotSupportedException)))))
                {
                    Assert.Fail($"{was.Call}\nbefore: {was.Result}\nafter:  {now.Result}\nin\n{string.Concat(await after.TextsAsync())}");
                }
            }
        }
    }

    /// <summary>A value as text that shows every bit of it.</summary>
    public static string Show(object? value, int depth = 0) => value switch
    {
        null => "null",
        string text => $"\"{text}\"",
        double number => double.IsNaN(number) ? "NaN" : number.ToString("R", CultureInfo.InvariantCulture),
        char character => $"#{(int)character}",
        IFormattable formattable => formattable.ToString(null, CultureInfo.InvariantCulture),
        _ when value.GetType().IsPrimitive || value is System.Text.StringBuilder or MemberInfo or Delegate || depth > 4 => value is Delegate ? "delegate" : value.ToString()!,
        Task task => Await(task),
        Slice slice => $"{slice.Start}+{slice.Length} of {Show(slice.Array, depth)}",
        IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(item => Show(item, depth + 1)))}]",
        _ => $"{{{string.Join(", ", value.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Select(field => Show(field.GetValue(value), depth + 1)))}}}",
    };

    private static string Await(Task task)
    {
        task.GetAwaiter().GetResult();
        return Show(task.GetType().GetProperty("Result")?.GetValue(task));
    }

    private static async Task<List<Run>> RunAsync(Fixture fixture, Project project)
    {
        using var image = new MemoryStream();
        var emitted = (await project.GetCompilationAsync())!.Emit(image);
        Assert.True(emitted.Success, string.Join("\n", emitted.Diagnostics));
        image.Position = 0;
        var context = new AssemblyLoadContext(null, isCollectible: true);
        var methods = context.LoadFromStream(image).GetExportedTypes().Where(type => type.Name == "Fixture")
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly))
            .Where(method => !method.IsGenericMethod && !method.IsSpecialName);
        var runs = await Task.Run(() =>
        {
            CultureInfo.CurrentCulture = Culture;
            return methods.SelectMany(method => Exercise(method, fixture)).ToList();
        }).WaitAsync(TimeSpan.FromMinutes(2));
        context.Unload();
        return runs;
    }

    private static IEnumerable<Run> Exercise(MethodInfo method, Fixture fixture)
    {
        var types = method.GetParameters().Select(parameter => parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType()! : parameter.ParameterType).ToArray();
        var invoke = Invoker(method, types);
        for (int seed = 0; seed < (types.Length == 0 ? 2 : Calls); seed++)
        {
            object?[] arguments = new Inputs(seed, fixture.LowerBounds).For(types);
            string call = $"{method.Name}({Show(arguments)[1..^1]})", result;
            bool threw = false;
            try
            {
                result = Show(invoke(arguments));
            }
            catch (Exception exception)
            {
                (result, threw) = (KindOf(exception), true);
            }

            yield return new Run(call, $"{result}, leaving {Show(arguments)}", threw);
        }
    }

    /// <summary>The contract lets the exceptions within each of two groups stand in for each other.</summary>
    private static string KindOf(Exception exception) => exception switch
    {
        NullReferenceException or ArgumentNullException => "a null exception",
        IndexOutOfRangeException or ArgumentOutOfRangeException => "a range exception",
        _ => exception.GetType() == typeof(ArgumentException) ? "a range exception" : exception.GetType().Name,
    };

    /// <summary>Reflection cannot pass spans, so the call is compiled. Arguments passed by reference are written back.</summary>
    private static Func<object?[], object?> Invoker(MethodInfo method, Type[] types)
    {
        var arguments = Expression.Parameter(typeof(object[]));
        var variables = types.Select(Expression.Variable).ToArray();
        Expression Argument(int i) => Expression.ArrayAccess(arguments, Expression.Constant(i));
        Expression Unpack(Type type, int i) => type.IsByRefLike
            ? Expression.Call(Expression.Convert(Argument(i), typeof(Slice)), type.Name.StartsWith("Span") ? nameof(Slice.Writable) : nameof(Slice.ReadOnly), type.GetGenericArguments())
            : Expression.Convert(Argument(i), type);

        Expression call = Expression.Call(method, variables);
        call = call.Type == typeof(void) ? Expression.Block(call, Expression.Constant(null)) : call.Type.IsByRefLike ? Expression.Call(call, "ToArray", null) : call;
        var result = Expression.Variable(typeof(object));
        var writeBack = variables.Select((variable, i) => (variable, i)).Where(pair => !pair.variable.Type.IsByRefLike)
            .Select(pair => Expression.Assign(Argument(pair.i), Expression.Convert(pair.variable, typeof(object))));
        var body = Expression.Block(
            variables.Append(result),
            [
                .. variables.Select((variable, i) => Expression.Assign(variable, Unpack(variable.Type, i))),
                Expression.TryFinally(Expression.Assign(result, Expression.Convert(call, typeof(object))), Expression.Block([.. writeBack, Expression.Empty()])),
                result,
            ]);
        return Expression.Lambda<Func<object?[], object?>>(body, arguments).Compile();
    }

    private sealed record Run(string Call, string Result, bool Threw);
}
