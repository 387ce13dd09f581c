namespace Pairs.HR2001.ArrayStore.After;

[Pair("100 array stores", Target = 1.5)]
internal sealed class Workload
{
    private readonly Job[] jobs = Inputs.Many(100, random => new Job(random.Next()));
    private readonly Job[] slots = new Job[100];

    public Job[] Run() => Scheduler.LastFirst(jobs, slots);
}

internal sealed class Job(int id)
{
    public int Id => id;
}

internal static class Scheduler
{
    public static Job[] LastFirst(Job[] jobs, Job[] slots)
    {
        for (int i = 0; i < jobs.Length; i++)
            slots[i] = jobs[jobs.Length - 1 - i];
        return slots;
    }
}
