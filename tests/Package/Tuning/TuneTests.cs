using System.Text.Json.Nodes;
using Headroom.Package.Tests.Tool;

namespace Headroom.Package.Tests.Tuning;

/// <summary>Each planted fix makes the program half as fast again or more, so no noise can hide it.</summary>
public sealed class TuneTests(Feed feed) : IClassFixture<Feed>
{
    private const string Program = """
        long sum = Cold.Count(7) + Math.Sign(DateTime.Now.Year);
        for (ulong i = 0; i < 40_000_000; i++)
        {
            sum += Hot.Count(i * 0x9E3779B97F4A7C15);
            sum += (i % 3 == 0 ? Old.Count(~i) : 0) + (i % 8 == 0 ? Names.Test() : 0);
        }

        Console.WriteLine($"{sum} {args[0]} {AppContext.BaseDirectory}");
        """;

    private const string Names = """
        public static class Names
        {
            public static string Name = new('X', 500);

            public static int Test() => Name.ToLower() == "<script>" ? 1 : 0;
        }

        """;

    [Fact]
    public async Task It_writes_what_pays_in_hot_code_and_leaves_the_unproven_for_review()
    {
        var folder = feed.AppAndLibrary("<TargetFrameworks>net10.0;netstandard2.0</TargetFrameworks>", false);
        folder.Write("App/Program.cs", Program);
        folder.Write("App/Names.cs", Names);
        folder.Write("App/Hot.cs", Programs.BitCounter("Hot"));
        folder.Write("App/Cold.cs", Programs.BitCounter("Cold"));
        folder.Write("Lib/Old.cs", Programs.BitCounter("Old").ReplaceLineEndings("\r\n"));
        folder.Commit();

        var result = await folder.HeadroomAsync("tune", "App", "--report", "obj/out", "--", "<b>; touch x");

        Assert.Contains("They are applied.", result.Succeeded());
        Assert.DoesNotContain("uses files", result.Output);
        Assert.Contains("will run many times", result.Errors.Split('\n')[0]);
        Assert.Equal(" M App/Hot.cs\n M Lib/Old.cs\n", folder.Git("status", "--porcelain"));
        Assert.Contains("PopCount", folder.Read("App/Hot.cs"));
        Assert.Matches(
            @"#if NET10_0_OR_GREATER\r\n[^#]+PopCount[^#]+#else\r\n[^#]+while[^#]+#endif", folder.Read("Lib/Old.cs"));

        var json = JsonNode.Parse(folder.Read("obj/out/report.json"))!;
        Assert.Equal((1, true), ((int)json["formatVersion"]!, (bool)json["written"]!));
        Assert.Equal(["proven", "conditional"], json["kept"]!.AsArray().Select(change => (string)change!["kind"]!));
        Assert.Equal("HR3006", (string)json["review"]![0]!["findings"]![0]!["rule"]!);
        Assert.Contains("&lt;script&gt;", folder.Read("obj/out/report.html"));
        Assert.DoesNotMatch("<script|<b>;", folder.Read("obj/out/report.html"));
        Assert.Contains("`App.csproj <b>; touch x`", folder.Read("obj/out/report.md"));

        Assert.StartsWith("# Gain: ", folder.Read("obj/out/review.patch"));
        folder.Git("apply", "obj/out/review.patch");
        Assert.Contains("StringComparison.", folder.Read("App/Names.cs"));
        folder.Git("apply", "--reverse", "obj/out/review.patch", "obj/out/tune.patch");
        Assert.Equal("", folder.Git("status", "--porcelain"));
    }
}
