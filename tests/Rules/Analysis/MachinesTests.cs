using Headroom.Analyzers.Analysis;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Analysis;

public sealed class MachinesTests
{
    [Fact]
    public void Behave_as_sets()
    {
        int[] indexes = [0, 63, 64, 130, 255];
        var random = new Random(1);
        HashSet<int> Pick() => [.. indexes.Where(_ => random.Next(2) == 0)];
        static Machines Of(IEnumerable<int> set) => set.Aggregate(Machines.None, (all, index) => all | Machines.Of([index]));
        int[] Members(Machines set) => [.. indexes.Where(index => set.Overlaps(Machines.Of([index])))];
        for (int round = 0; round < 500; round++)
        {
            var (a, b) = (Pick(), Pick());
            Assert.Equal(a.Union(b).Order(), Members(Of(a) | Of(b)));
            Assert.Equal(a.Intersect(b).Order(), Members(Of(a) & Of(b)));
            Assert.Equal(a.Except(b).Order(), Members(Of(a) - Of(b)));
            Assert.Equal(Of(a.Except(b)), Of(a) - Of(b));
            Assert.Equal((a.IsSubsetOf(b), a.SetEquals(b), !a.Overlaps(b)), (Of(a).IsWithin(Of(b)), Of(a) == Of(b), (Of(a) & Of(b)).IsEmpty));
        }
    }

    [Fact]
    public void Every_class_of_the_runtime_that_tests_for_support_is_an_instruction_set()
    {
        var core = typeof(object).Assembly;
        var compilation = CSharpCompilation.Create("Sets", references: [MetadataReference.CreateFromFile(core.Location)]);
        var sets = core.GetExportedTypes().Where(type => type.Namespace!.StartsWith("System.Runtime.Intrinsics.") && type.GetProperty("IsSupported") is not null).ToList();

        Assert.True(sets.Count > 50);
        Assert.All(sets, set => Assert.True(MachineModel.IsInstructionSet(compilation.GetTypeByMetadataName(set.FullName!)), set.FullName));
    }
}
