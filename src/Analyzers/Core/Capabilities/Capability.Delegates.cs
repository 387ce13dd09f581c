namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    public static readonly Capability FactoryArgument = Api(
        "System.Collections.Concurrent.ConcurrentDictionary`2", "GetOrAdd", core: 2.0, standard: 2.1, framework: 4.72,
        overload: IsGeneric);

    public static readonly Capability TypedWorkItem =
        Api("System.Threading.ThreadPool", "QueueUserWorkItem", core: 2.1, standard: 2.1, overload: IsGeneric);

    public static readonly Capability Tuples =
        Api("System.ValueTuple`2", null, core: 2.0, standard: 2.0, framework: 4.7)
            .And(Syntax(LanguageVersion.CSharp7_1));

    public static readonly Capability GenericCreateDelegate =
        Api("System.Reflection.MethodInfo", "CreateDelegate", core: 5, overload: IsGeneric);

    private static bool IsGeneric(IMethodSymbol method) => method.IsGenericMethod;
}
