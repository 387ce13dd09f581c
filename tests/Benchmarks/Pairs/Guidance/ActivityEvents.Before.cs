using System.Diagnostics;

namespace Pairs.Guidance.ActivityEvents.Before;

[Pair("`Activity.EnumerateEvents` for `Events`")]
internal sealed class Workload
{
    private readonly Activity request = Inputs.Words(20)
        .Aggregate(new Activity("request"), (activity, name) => activity.AddEvent(new(name)));

    public int Run()
    {
        int letters = 0;
        foreach (ActivityEvent step in request.Events)
            letters += step.Name.Length;
        return letters;
    }
}
