namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A finding whose fix carries out a <see cref="PortPlan"/>.</summary>
internal record PortFinding(Location Location, PortPlan Plan, params string[] MessageArguments)
    : Finding(Location, MessageArguments)
{
    public override bool HasRewrite { get; init; } = Plan.Obstacle is null;

    public override BuildSettings DependsOn { get; init; } =
        Plan.InPlace.Concat(Plan.InCopies).OfType<IntrinsicReplacement>().Any(MayOverflow)
            ? BuildSettings.Overflow
            : default;

    public override IEnumerable<SyntaxTree> OtherEditedFiles =>
        Plan.InPlace.Select(replacement => replacement.Tree)
            .Union(Plan.Helpers.Select(helper => helper.After.SyntaxTree));

    public override IEnumerable<string> ExtensionCalls => Plan.InPlace.Concat(Plan.InCopies)
        .Select(replacement => replacement.TemplateText)
        .OfType<string>()
        .SelectMany(text => new Template(text).ExtensionCalls)
        .Union(Plan.CopiedExtensionCalls);

    public override IEnumerable<NewMember> NewMembers => Plan.InPlace.Concat(Plan.InCopies)
        .OfType<IntrinsicReplacement>()
        .Where(port => port.NeedsMethod)
        .Select(port => port.Call.Owner()!)
        .Concat(Plan.Helpers.Select(helper => helper.Method))
        .Select(method => NewMember.MethodOf(method.ContainingType));

    private static bool MayOverflow(IntrinsicReplacement port) =>
        IntrinsicTable.Find(port.Instruction with { IsChecked = true })
            != IntrinsicTable.Find(port.Instruction with { IsChecked = false });
}
