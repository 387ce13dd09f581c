namespace Headroom.Tests.Collections;

public sealed class DefaultEqualityTests() : RuleTests("HR1012")
{
    private const string User = "\nstatic bool F(Key key) => new HashSet<Key>().Add(key);";

    [Fact]
    public Task Compares_and_hashes_every_field() => Fixes(
        """
        sealed class Owner { }

        struct Key
        {
            public int Row; // stays
            public string Name { get; set; }
            public double Weight;
            public (int, DayOfWeek?) @event;
            public Owner Owner;
        }

        public static string F(int[] rows, string name, double weight)
        {
            var owner = new Owner();
            var keys = rows
                .Select(row => new Key { Row = row, Name = name, Weight = weight, @event = (1, null), Owner = owner })
                .ToList();
            return "" + new HashSet<Key>(keys).Count + keys[0].Equals(keys[^1]) + keys[0].Equals("other");
        }
        """,
        "struct Key : IEquatable<Key>",
        "Weight.Equals(other.Weight)",
        "Equals(Owner, other.Owner)",
        "public override readonly bool Equals(object obj) => obj is Key other && Equals(other);",
        "HashCode.Combine(Row, Name, Weight, @event, Owner);");

    [Fact]
    public Task Handles_a_primary_constructor_and_a_search() => Fixes(
        new(
            """
            readonly struct Key(int row, string name) : IDisposable
            {
                public int Row { get; } = row;
                public string Name { get; } = name;
                public void Dispose() { }
            }

            public static int F(int[] rows) => rows.Select(row => new Key(row, "a")).ToList().IndexOf(new Key(1, "a"));
            """)
        { Nullable = true },
        ": IDisposable, IEquatable<Key>",
        "public override bool Equals(object? obj)");

    [Fact]
    public Task Hashes_a_tuple_on_an_old_target() => Fixes(
        new(
            """
            struct Key { public int A, B; }
            public static int F(int[] all) => all.GroupBy(n => new Key { A = n % 2, B = n % 3 }).Count();
            """)
        { Frameworks = ["netstandard2.0"] },
        "GetHashCode() => (A, B).GetHashCode();");

    [Theory]
    [InlineData("struct Key { public string Name; public object Value; }", "that of 'Value'")]
    [InlineData("sealed record Box { public int N { get; set; } } struct Key { public Box Value; }", "that of 'Value'")]
    [InlineData("struct Key { public int A; } static int G(Key key) => key.GetHashCode();", "read its hash")]
    [InlineData("struct Key { public int A; } static object G() => new System.Collections.Hashtable();", "order")]
    [InlineData("struct Key { public int A; public static implicit operator Key(int a) => default; }", "conversion")]
    public Task Suggests_where_the_change_may_show(string members, string reason) =>
        Suggests(members + User, reason, "IEquatable<Key>");

    [Theory]
    [InlineData("public struct Key { public int A; }")]
    [InlineData("record struct Key(int A);")]
    [InlineData("struct Key { }")]
    [InlineData("struct Key { public int A; public bool Equals(Key other) => true; }")]
    [InlineData("struct Key(int a, int b) { public int A = a; public int B => b; }")]
    [InlineData("struct Key { public int A { get => field % 2; set; } }")]
    [InlineData("partial struct Key { public int A; }")]
    [InlineData("struct Key { public int A;\n#if OTHER\npublic int B;\n#endif\n}")]
    [InlineData("[System.Runtime.CompilerServices.InlineArray(2)] struct Key { public int A; }")]
    [InlineData("struct Key { public int A; } static IEqualityComparer<Key> Comparer() => null;")]
    public Task Ignores_other_structs(string members) => Ignores(members + User);

    [Fact]
    public Task Ignores_a_struct_that_is_only_a_value() =>
        Ignores("struct Key { public int A; } static object F() => new Dictionary<int, Key>();");
}
