using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text.RegularExpressions;
using Headroom.Tool.Workloads;

namespace Headroom.Tool.Profiling;

/// <summary>Finds the source of the methods that a trace names, in the symbols of a built copy.</summary>
/// <remarks>It goes by names, since a trace from production is of another build, with other tokens.</remarks>
internal sealed partial class SourceMap
{
    private readonly Dictionary<string, List<CompiledMethod>> _methods = [];

    public SourceMap(TreeCopy copy, string[] assemblies)
    {
        var everywhere = new EnumerationOptions { RecurseSubdirectories = true };
        everywhere.AttributesToSkip = FileAttributes.ReparsePoint;
        var built = Directory.EnumerateFiles(copy.Folder, "*.pdb", everywhere)
            .Where(symbols => assemblies.Contains(Path.GetFileNameWithoutExtension(symbols)))
            .Where(symbols => File.Exists(Path.ChangeExtension(symbols, "dll")));
        foreach (string symbols in built)
        {
            try
            {
                Add(symbols, copy);
            }
            catch (BadImageFormatException)
            {
                // An old build that is kept in the tree.
            }
        }
    }

    /// <summary>Whether the code declares a call into a native library, which may do anything.</summary>
    public bool CallsNativeCode { get; private set; }

    /// <param name="name">As in <c>Shop.Cart`1[System.Int32].Add(int32)</c>.</param>
    /// <param name="assembly">Null if the event does not say.</param>
    /// <returns>Null for a library's method.</returns>
    public CompiledMethod? Find(string name, int token, string? assembly)
    {
        var overloads = _methods.GetValueOrDefault(PlainName(name), []).Where(method =>
            assembly is null || method.Assembly.Equals(assembly, StringComparison.OrdinalIgnoreCase));
        return overloads.MinBy(method => Math.Abs(method.Token - token));
    }

    private static string PlainName(string name) => TypeArguments().Replace(name.Split('(')[0], "");

    private static string NameOf(TypeDefinitionHandle handle, MetadataReader metadata)
    {
        var type = metadata.GetTypeDefinition(handle);
        string name = metadata.GetString(type.Name);
        return type.IsNested
            ? $"{NameOf(type.GetDeclaringType(), metadata)}+{name}"
            : $"{metadata.GetString(type.Namespace)}.{name}".TrimStart('.');
    }

    [GeneratedRegex(@"\[(?>[^\[\]]+|(?<open>\[)|(?<-open>\]))*(?(open)(?!))\]")]
    private static partial Regex TypeArguments();

    private void Add(string symbolsPath, TreeCopy copy)
    {
        using var image = new PEReader(File.OpenRead(Path.ChangeExtension(symbolsPath, "dll")));
        using var provider = MetadataReaderProvider.FromPortablePdbStream(File.OpenRead(symbolsPath));
        var (metadata, symbols) = (image.GetMetadataReader(), provider.GetMetadataReader());
        foreach (var handle in metadata.MethodDefinitions)
        {
            var method = metadata.GetMethodDefinition(handle);
            CallsNativeCode |= method.Attributes.HasFlag(MethodAttributes.PinvokeImpl);

            // A constructor's first points are those of the fields' initialisers.
            var point = symbols.GetMethodDebugInformation(handle).GetSequencePoints().LastOrDefault(p => !p.IsHidden);
            string document = point.Document.IsNil ? "" : symbols.GetString(symbols.GetDocument(point.Document).Name);
            if (copy.OriginalOf(document) is not { } path)
            {
                continue;
            }

            string name = PlainName($"{NameOf(method.GetDeclaringType(), metadata)}.{metadata.GetString(method.Name)}");
            _methods.TryAdd(name, []);
            _methods[name].Add(new(
                Path.GetFileNameWithoutExtension(symbolsPath),
                MetadataTokens.GetToken(handle),
                path,
                point.StartLine - 1,
                point.StartColumn - 1,
                image.GetMethodBody(method.RelativeVirtualAddress).Size));
        }
    }
}
