namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Why the order of a nest's iterations may show in a run that does not throw.</summary>
internal sealed record Obstacle(string Reason)
{
    public static readonly Obstacle Certain = new("the order matters");

    /// <summary>Whether the code evidently relies on the order, so that there is nothing to review.</summary>
    public bool IsCertain => this == Certain;

    /// <summary>A certain obstacle, or else the first, or null.</summary>
    public static Obstacle? Gravest(IEnumerable<Obstacle?> obstacles) =>
        obstacles.OfType<Obstacle>().OrderByDescending(obstacle => obstacle.IsCertain).FirstOrDefault();
}
