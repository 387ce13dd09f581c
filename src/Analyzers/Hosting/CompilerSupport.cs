// Types that C# needs for records and null analysis, and that netstandard2.0 lacks.
#pragma warning disable IDE0161 // Two namespaces cannot both be file-scoped.
namespace System.Runtime.CompilerServices
{
    internal static class IsExternalInit;
}

namespace System.Diagnostics.CodeAnalysis
{
    [AttributeUsage(AttributeTargets.Parameter)]
    internal sealed class NotNullWhenAttribute(bool returnValue) : Attribute
    {
        public bool ReturnValue { get; } = returnValue;
    }
}
