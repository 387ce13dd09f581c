using System.Diagnostics;

namespace Pairs.Guidance.ActivityEvents.After;

internal sealed class Workload
{
    private readonly Activity request = Inputs.Words(20).Aggregate(new Activity("request"), (activity, name) => activity.AddEvent(new(name)));

    public int Run()
    {
        int letters = 0;
        foreach (ref readonly ActivityEvent step in request.EnumerateEvents())
            letters += step.Name.Length;
        return letters;
    }
}
