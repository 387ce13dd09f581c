using System.CommandLine;
using Headroom.Tool.Reports;

namespace Headroom.Tool.Commands;

internal static class ExplainCommand
{
    public static Command Create(Terminal terminal)
    {
        var rule = new Argument<string>("rule") { Description = "A rule's id, such as HR4003" };
        var command = new Command("explain", "Print a rule's page, with its gain and when its fix is safe") { rule };
        command.SetAction(parsed =>
        {
            string id = parsed.GetRequiredValue(rule);
            string? page = RuleDocs.Page(id.ToUpperInvariant());
            terminal.Text.Write(page ?? throw new UserException($"There is no rule {id}."));
        });
        return command;
    }
}
