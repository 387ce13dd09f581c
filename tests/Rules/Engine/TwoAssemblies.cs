using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Engine;

internal static class TwoAssemblies
{
    /// <summary>A library, and a friend that sees its internals and that its analyzers are told to ignore.</summary>
    public static Solution Load(string library, string friend)
    {
        const string Attribute = """[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Friend")]""";
        var project = Workspaces.Load(new($"{Attribute}\n{library}")
        {
            IsWholeFile = true,
            Settings = ["dotnet_code_quality.HR2001.ignore_internalsvisibleto = true"],
        }).Projects.Single();
        return project.Solution.AddProject("Friend", "Friend", project.Language)
            .WithCompilationOptions(project.CompilationOptions!)
            .WithMetadataReferences(project.MetadataReferences)
            .AddProjectReference(new(project.Id))
            .AddDocument("Friend.cs", friend, filePath: "/fixture/Friend.cs").Project.Solution;
    }
}
