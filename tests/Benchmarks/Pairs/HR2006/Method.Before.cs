namespace Pairs.HR2006.Method.Before;

[Pair("Look a method up on an object's type")]
internal sealed class Workload
{
    private readonly object text = "text";

    public bool Run() => Members.Has(text, "Trim");
}

internal static class Members
{
    public static bool Has(object value, string name) =>
        value.GetType().GetMethod(name, Type.EmptyTypes) != null;
}
