namespace Headroom.Benchmarks.Tests;

public sealed class AgreementTests
{
    public static TheoryData<string> PairIds => [.. Pair.All.Select(pair => pair.Id)];

    [Theory]
    [MemberData(nameof(PairIds))]
    public void EveryVariantOfAPairReturnsTheSame(string id) =>
        Assert.Null(Agreement.Failure(Inspector.Observe(Pair.Select([id])[0]), []));

    [Fact]
    public void ADifferenceAtOneSizeIsNamed()
    {
        Observation[] small = [Saw(Variant.Before, "a"), Saw(Variant.After, "a")];
        Observation[] large = [Saw(Variant.Before, "b", size: 30), Saw(Variant.After, "a", size: 30)];
        Assert.Equal(
            "After at size 30 returns something else than Before", Agreement.Failure([.. small, .. large], []));
    }

    [Fact]
    public void ThrowingAlikeIsNotAgreeing()
    {
        Observation before = Saw(Variant.Before, null) with { Error = "Oops" };
        Assert.Equal("Before threw Oops", Agreement.Failure([before, before with { Variant = Variant.After }], []));
    }

    [Theory]
    [InlineData("a", null)]
    [InlineData("b", "After returns something else than Before")]
    [InlineData(null, "After is not supported on this processor")]
    public void PortedCodeMustMatchTheOriginalOnItsOwnArchitecture(string? after, string? failure)
    {
        Observation[] here = [Saw(Variant.Before, null), Saw(Variant.After, after)];
        Assert.Equal(failure, Agreement.Failure(here, elsewhere: [Saw(Variant.Before, "a")]));
    }

    [Fact]
    public void DigestsTellContentsApart()
    {
        object?[] values =
        [
            null, 0.0, -0.0, 1, "ab", new[] { "ab" }, new[] { "a", "b" }, new[,] { { 1, 2 } }, new[,] { { 2, 1 } },
            (1, "a"), (1, "b"),
            new Dictionary<int, int> { [1] = 2 }, new Dictionary<int, int> { [1] = 3 }, new Box(7), new Box(8),
        ];
        Assert.Distinct(values.Select(Of));
    }

    [Fact]
    public void DigestsIgnoreTheNamesOfTypes() =>
        Assert.Equal(Of(new[] { new Box(7) }), Of(new List<Crate> { new(7) }));

    [Fact]
    public void ACyclicResultIsRefused()
    {
        var cycle = new List<object>();
        cycle.Add(cycle);
        Assert.Throws<BenchmarkException>(() => Of(cycle));
    }

    private static string Of(object? value) => new Digest().Add(value).ToString();

    private static Observation Saw(Variant variant, string? result, int size = 0) =>
        new("HR1004.Numbers", variant, size, result);

    private sealed record Box(int Value);

    private sealed record Crate(int Value);
}
