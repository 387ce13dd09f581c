using static Microsoft.CodeAnalysis.DiagnosticSeverity;

namespace Headroom.Analyzers.Rules;

/// <summary>The metadata of every rule. Tests hold the README, the rule pages and the package's build files against it.</summary>
/// <remarks>
/// A rule whose proven findings are suggestions by default is still declared as a warning, and reports them at a lower
/// severity. A plain <c>dotnet format</c> runs only analyzers that are declared as warnings, so it would otherwise skip
/// what <c>HeadroomMode=all</c> warns about.
/// </remarks>
internal static class Catalog
{
    /// <summary>Tags a rule whose rewrite is worth its extra code only on a hot path.</summary>
    public const string HotPath = "HotPath";

    private const string Performance = "Performance";
    private const string Message = "{0}";

    public static readonly DiagnosticDescriptor UnknownSetting = new("HR0001", "A Headroom setting has an unknown value", Message, "Usage", Warning, true, customTags: WellKnownDiagnosticTags.CompilationEnd);
    public static readonly DiagnosticDescriptor DoubleLookup = new("HR1001", "Look the key up once with TryGetValue", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor RedundantGuard = new("HR1002", "Drop the lookup that guards Add or Remove", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor EntryUpdate = new("HR1003", "Update a dictionary entry with one lookup", Message, Performance, Warning, true, customTags: HotPath);
    public static readonly DiagnosticDescriptor IdentitySort = new("HR1004", "Sort with Order instead of an identity key", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor BoxingHashtable = new("HR1005", "Replace a Hashtable that boxes with a Dictionary", Message, Performance, Info, true);
    public static readonly DiagnosticDescriptor UnsealedClass = new("HR2001", "Seal a class that nothing derives from", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor AvoidableClosure = new("HR2002", "Avoid a closure with a state argument or a method group", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor MutableStatic = new("HR2003", "Make a static field readonly", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor RepeatedInvoke = new("HR2004", "Call a delegate instead of repeating MethodInfo.Invoke", Message, Performance, Info, true);
    public static readonly DiagnosticDescriptor ShortBuilder = new("HR3001", "Concatenate a few parts without a StringBuilder", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor AsciiRange = new("HR3002", "Test ASCII ranges with the char methods", Message, Performance, Warning, true, customTags: HotPath);
    public static readonly DiagnosticDescriptor Utf8Constant = new("HR3003", "Write constant UTF-8 bytes as a literal", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor ConstantChars = new("HR3004", "Search for constant characters without an array", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor TemporaryString = new("HR3005", "Use a span instead of a temporary string", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor CultureSearch = new("HR3006", "Compare strings ordinally", Message, Performance, Info, true);
    public static readonly DiagnosticDescriptor ScratchArray = new("HR3007", "Put a small scratch array on the stack", Message, Performance, Warning, true, customTags: HotPath);
    public static readonly DiagnosticDescriptor GridRow = new("HR4001", "Walk a row of a multidimensional array through a span", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor ColumnOrder = new("HR4002", "Walk a grid row by row", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor SearchLoop = new("HR4003", "Replace a search loop with a vectorised search", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor CompareLoop = new("HR4004", "Replace a compare loop with a vectorised comparison", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor BulkLoop = new("HR4005", "Replace a fill, clear, copy, reverse or count loop with one call", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor ElementwiseLoop = new("HR4006", "Vectorise an element-wise loop", Message, Performance, Warning, true, customTags: HotPath);
    public static readonly DiagnosticDescriptor BitLoop = new("HR4007", "Replace a bit-counting loop with BitOperations", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor SingleArchitecture = new("HR5001", "Give every architecture the vector path", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor WideOnly = new("HR5002", "Add a 128-bit path behind a wider one", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor UnguardedIntrinsic = new("HR5003", "Guard a hardware intrinsic", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor TwinBranches = new("HR5004", "Merge x86 and Arm branches that do the same", Message, Performance, Warning, true, customTags: HotPath);
    public static readonly DiagnosticDescriptor RuntimeRegex = new("HR6001", "Generate a constant regular expression at compile time", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor UnusedMatch = new("HR6002", "Ask a regular expression without building Match objects", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor LiteralRegex = new("HR6003", "Search for plain text without a regular expression", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor JsonOptionsPerCall = new("HR7001", "Cache JsonSerializerOptions", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor OneShotHash = new("HR7002", "Hash in one call with HashData", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor MarshalledRead = new("HR7003", "Read a blittable struct directly", Message, Performance, Warning, true);
    public static readonly DiagnosticDescriptor HashCodeBytes = new("HR7004", "Add bytes to a HashCode at once", Message, Performance, Info, true);

    /// <summary>The SDK rules that report the same code as one of ours.</summary>
    public static IReadOnlyList<string> SdkTwins(string id) => id switch
    {
        "HR1001" => ["CA1854"],
        "HR1002" => ["CA1853", "CA1864", "CA1868"],
        "HR2001" => ["CA1852"],
        "HR2002" => ["IDE0200"],
        "HR2003" => ["IDE0044"],
        "HR3004" => ["CA1861", "CA1870"],
        "HR3005" => ["CA1846"],
        "HR3006" => ["CA1310", "CA1862"],
        "HR4001" => ["CA1814"],
        "HR5001" => ["CA1516"],
        "HR6001" => ["SYSLIB1045"],
        "HR6002" => ["CA1874", "CA1875"],
        "HR7001" => ["CA1869"],
        "HR7002" => ["CA1850"],
        _ => [],
    };
}
