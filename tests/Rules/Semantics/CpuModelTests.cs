using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Semantics;

public sealed class CpuModelTests
{
    private static readonly CSharpCompilation Runtime = CSharpCompilation.Create(
        "Sets", references: [MetadataReference.CreateFromFile(typeof(object).Assembly.Location)]);

    [Theory]
    [InlineData("X86.Avx2", "X86.Ssse3", true)]
    [InlineData("X86.Ssse3", "X86.Avx2", false)]
    [InlineData("X86.Avx2", "X86.Bmi2", false)]
    [InlineData("X86.Avx512F", "X86.Avx512BW", true)]
    [InlineData("X86.Bmi2+X64", "X86.Bmi2", true)]
    [InlineData("X86.Bmi2", "X86.Bmi2+X64", false)]
    [InlineData("Arm.AdvSimd", "Arm.AdvSimd+Arm64", true)]
    [InlineData("X86.Sse2", "Arm.AdvSimd", false)]
    public void Knows_which_set_implies_which(string tested, string needed, bool isImplied)
    {
        var model = new CpuModel(Runtime);
        CpuSet Having(string set) => model.Having(Runtime.GetTypeByMetadataName("System.Runtime.Intrinsics." + set)!);

        Assert.False(Having(tested).IsEmpty);
        Assert.Equal(isImplied, Having(tested).IsWithin(Having(needed)));
    }

    [Fact]
    public void Every_class_of_the_runtime_that_tests_for_support_is_an_instruction_set()
    {
        var sets = typeof(object).Assembly.GetExportedTypes()
            .Where(type => type.Namespace!.StartsWith("System.Runtime.Intrinsics."))
            .Where(type => type.GetProperty("IsSupported") is not null)
            .Select(type => Runtime.GetTypeByMetadataName(type.FullName!))
            .ToList();

        Assert.True(sets.Count > 50);
        Assert.All(sets, set => Assert.True(InstructionSets.Include(set), $"{set}"));
    }
}
