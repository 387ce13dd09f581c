namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A hash algorithm that is created only to hash whole inputs.</summary>
/// <param name="Local">The local that holds the hasher, unless it is used on the spot.</param>
/// <param name="Disposals">The statements that dispose of that local.</param>
internal sealed record OneShotHash(
    Hasher Hasher, IVariableDeclaratorOperation? Local, List<HashCall> Calls, List<IOperation> Disposals)
    : Finding(Hasher.Creation.Syntax.GetLocation(), Hasher.Algorithm.Name);
