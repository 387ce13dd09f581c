namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A <c>JsonSerializerOptions</c> that is made anew for each use.</summary>
/// <param name="Local">The local that holds it and nothing else, if any.</param>
/// <param name="Setup">The statements right after that local's declaration that finish the options.</param>
internal sealed record JsonOptionsPerCall(
    IObjectCreationOperation Creation, IVariableDeclaratorOperation? Local, List<SetupStatement> Setup)
    : Finding(Creation.Syntax.GetFirstToken().GetLocation())
{
    public const string OptionsType = "System.Text.Json.JsonSerializerOptions";

    public CachedValueHome? Home { get; init; }

    public override IEnumerable<NewMember> NewMembers => Home is null ? [] : [Home.NewMember];

    /// <summary>The expressions that go into the options.</summary>
    public IEnumerable<IOperation> Values => Creation.Arguments.Select(argument => argument.Value)
        .Concat(JsonSettings.ValuesOf(Creation.Initializer))
        .Concat(Setup.Select(step => step.Value));

    /// <summary>All code that moves into the field's initialiser.</summary>
    public IEnumerable<IOperation> MovedCode =>
        Setup.Select(step => step.Statement).Prepend(Creation).SelectMany(code => code.DescendantsAndSelf());

    public bool IsSetup(IOperation use) => Setup.Exists(step => step.Property.Instance == use);
}
