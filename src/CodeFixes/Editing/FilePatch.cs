namespace Headroom.CodeFixes.Editing;

/// <summary>One text change. Several sites may ask for the same shared change, and it is made once.</summary>
internal readonly record struct Change(TextSpan Span, string Text, bool IsShared);

/// <summary>Text that no other site may change or reserve in the same pass, unless both only share it.</summary>
internal readonly record struct Reservation(TextSpan Span, bool IsShared);

/// <summary>What one site's fix does to one file.</summary>
/// <param name="Imports">The <c>using</c> lines to add, which never conflict with anything.</param>
/// <param name="Namespaces">The namespaces that those lines name.</param>
/// <param name="Copied">The user's code that the new text may repeat.</param>
internal sealed record FilePatch(
    List<Change> Changes,
    List<Reservation> Reservations,
    List<Change> Imports,
    HashSet<string> Namespaces,
    List<TextSpan> Copied);
