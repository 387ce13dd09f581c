using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Loops;

internal static class Models
{
    /// <summary>The semantic model of a fixture, which has to compile.</summary>
    public static async Task<SemanticModel> OfAsync(Fixture fixture)
    {
        var model = (await Workspaces.Load(fixture).Projects.Single().Documents.First().GetSemanticModelAsync())!;
        Assert.DoesNotContain(model.GetDiagnostics(), problem => problem.Severity == DiagnosticSeverity.Error);
        return model;
    }
}
