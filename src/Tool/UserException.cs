namespace Headroom.Tool;

/// <summary>A problem that the user can mend. It is reported in one line, with exit code 1.</summary>
internal sealed class UserException(string message) : Exception(message);
