namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Code in another member that decides values which a member starts with: one call of a private method, or one
/// constructor. What holds at all of a value's sources holds in the member.
/// </summary>
internal abstract class EntrySource
{
    /// <summary>The place before which the source's facts are gathered.</summary>
    public abstract IOperation Point { get; }

    /// <summary>The arrays that the source makes and passes on.</summary>
    public IEnumerable<IArrayCreationOperation> Creations => Values.OfType<IArrayCreationOperation>();

    protected abstract IEnumerable<IOperation> Values { get; }

    /// <summary>The expression of the source that sets the parameter or field which a use names, or null.</summary>
    public abstract IOperation? ValueOf(IOperation use);

    /// <summary>Whether a part of a value that is passed on is known to be the same at <see cref="Point"/>.</summary>
    public abstract bool Keeps(IOperation part);
}
