using Headroom.Package.Tests.Tool;

namespace Headroom.Package.Tests.Tuning;

/// <summary>Scratch programs to profile and tune.</summary>
internal static class Programs
{
    public const string Exe = $"{Tools.Net10}<OutputType>Exe</OutputType><ImplicitUsings>enable</ImplicitUsings>";

    /// <summary>An app beside a library, with no solution. The app's file is left to the test.</summary>
    public static Scratch AppAndLibrary(this Feed feed, string libraryTargets, bool referencesPackage)
    {
        var folder = feed.Folder();
        const string Reference = """<ItemGroup><ProjectReference Include="../Lib/Lib.csproj" /></ItemGroup>""";
        folder.Write("App/App.csproj", feed.ProjectFile(Exe, referencesPackage, Reference));
        folder.Write("Lib/Lib.csproj", feed.ProjectFile(libraryTargets, referencesPackage));
        folder.Write(".gitignore", "bin\nobj\n");
        return folder;
    }

    /// <summary>A class whose one loop HR4007 makes many times as fast.</summary>
    public static string BitCounter(string name) => $$"""
        public static class {{name}}
        {
            public static int Count(ulong bits)
            {
                int count = 0;
                while (bits != 0)
                {
                    bits &= bits - 1;
                    count++;
                }

                return count;
            }
        }

        """;
}
