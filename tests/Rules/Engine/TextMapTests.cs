using Headroom.CodeFixes.Editing;
using Headroom.CodeFixes.Engine;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Engine;

public sealed class TextMapTests
{
    [Fact]
    public void Parts_and_new_text_are_still_covered_after_any_changes()
    {
        var random = new Random(8);
        for (int trial = 0; trial < 500; trial++)
        {
            char[] text = [.. new string('.', 60)];
            var parts = Enumerable.Range(0, 3).Select(_ => new TextSpan(random.Next(55), random.Next(1, 6))).ToList();
            parts.ForEach(part => text.AsSpan(part.Start, part.Length).Fill('p'));
            var map = new TextMap(Enumerable.Range(0, 8).Select(_ => random.Next(60)).Order().Chunk(2)
                .Select(ends => new TextChange(TextSpan.FromBounds(ends[0], ends[1]), new('n', random.Next(9)))));

            var moved = new SpanSet(parts.Select(map.Forward).Concat(map.Written));
            string changed = SourceText.From(new string(text)).WithChanges(map.Changes).ToString();
            foreach (var (position, character) in changed.Index())
            {
                Assert.True(character == '.' || moved.Meets(new(position, 1)), $"Lost {position} of {changed}");
                Assert.Equal(character == 'n', map.IsWritten(position));
                Assert.True(character == 'n' || text[map.Back(new(position, 1)).Start] == character);
            }
        }
    }

    [Fact]
    public void Untouched_text_moves_and_does_not_grow()
    {
        var map = new TextMap([new(new(0, 1), "abc"), new(new(20, 0), "d"), new(new(22, 0), "e")]);
        Assert.Equal(new TextSpan(23, 2), map.Forward(new(20, 2)));
        Assert.Equal(new TextSpan(20, 2), map.Back(new(23, 2)));
    }
}
