using Headroom.CodeFixes.Editing;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Hosting;

public sealed class SpanSetTests
{
    [Fact]
    public void Parts_and_new_text_are_still_covered_after_any_changes()
    {
        var random = new Random(8);
        for (int round = 0; round < 500; round++)
        {
            char[] text = [.. new string('.', 60)];
            var parts = Enumerable.Range(0, 3).Select(_ => new TextSpan(random.Next(55), random.Next(1, 6))).ToList();
            parts.ForEach(part => text.AsSpan(part.Start, part.Length).Fill('p'));
            var changes = Enumerable.Range(0, 8).Select(_ => random.Next(60)).Order().Chunk(2)
                .Select(ends => new TextChange(TextSpan.FromBounds(ends[0], ends[1]), new string('n', random.Next(9)))).ToList();

            var moved = new SpanSet(parts).After(changes);
            string changed = SourceText.From(new string(text)).WithChanges(changes).ToString();
            Assert.All(Enumerable.Range(0, changed.Length).Where(at => changed[at] != '.'), at => Assert.True(moved.Meets(new(at, 1)), $"Round {round} lost {at} of {changed}"));
        }
    }

    [Fact]
    public void Untouched_text_stays_out()
    {
        var moved = new SpanSet(new TextSpan(20, 2)).After([new TextChange(new(0, 1), "abc")]);
        Assert.Equal([0, 1, 2, 22, 23], Enumerable.Range(0, 30).Where(at => moved.Meets(new(at, 1))));
    }
}
