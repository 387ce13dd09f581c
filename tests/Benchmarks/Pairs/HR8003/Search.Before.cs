namespace Pairs.HR8003.Search.Before;

[Pair("`Any` and then `First`, for the last name", Sizes = [4, 100])]
internal sealed class Workload(int size)
{
    private readonly List<User> users = [.. Inputs.Words(size).Select((name, id) => new User(id, name))];

    public int Run() => Users.IdOf(users, users[^1].Name);
}

internal sealed record User(int Id, string Name);

internal static class Users
{
    public static int IdOf(List<User> users, string name)
    {
        if (users.Any(u => u.Name == name))
        {
            var user = users.First(u => u.Name == name);
            return user.Id;
        }

        return -1;
    }
}
