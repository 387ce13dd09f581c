using System.Reflection;
using System.Runtime.CompilerServices;

namespace Headroom.Benchmarks;

/// <summary>Calls the <c>Run</c> method of one variant of a pair.</summary>
/// <remarks>
/// The calling loops skip tiering, so that no profile can inline one variant into the loop that all of them share.
/// </remarks>
internal abstract class Workload
{
    private Func<object?>? result;

    /// <summary>
    /// What the variants must agree on: the value of the class's <c>Result</c> method, or else of the last <c>Run</c>.
    /// </summary>
    public object? Result => result is null ? Returned : result();

    protected abstract object? Returned { get; }

    public static Workload Create(Type type, object[] arguments)
    {
        object target = Activator.CreateInstance(type, arguments)!;
        MethodInfo run = type.GetMethod("Run") ?? throw new BenchmarkException($"{type} needs a public Run method.");
        object? receiver = run.IsStatic ? null : target;
        Workload workload = run.ReturnType == typeof(void)
            ? new Procedure(run.CreateDelegate<Action>(receiver))
            : (Workload)Activator.CreateInstance(typeof(Function<>).MakeGenericType(run.ReturnType), run, receiver)!;
        if (type.GetMethod("Result") is { } result)
        {
            workload.result = () => result.Invoke(target, BindingFlags.DoNotWrapExceptions, null, null, null);
        }

        return workload;
    }

    public abstract void Run(long times);

    private sealed class Procedure(Action run) : Workload
    {
        protected override object? Returned =>
            throw new BenchmarkException("A Run method that returns nothing needs a public Result method beside it.");

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public override void Run(long times)
        {
            for (long i = 0; i < times; i++)
            {
                run();
            }
        }
    }

    private sealed class Function<T>(MethodInfo method, object? receiver) : Workload
    {
        private readonly Func<T> run = method.CreateDelegate<Func<T>>(receiver);
        private T? last;

        protected override object? Returned => last;

        [MethodImpl(MethodImplOptions.AggressiveOptimization)]
        public override void Run(long times)
        {
            T? value = default;
            for (long i = 0; i < times; i++)
            {
                value = run();
            }

            last = value;
        }
    }
}
