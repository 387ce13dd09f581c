namespace Headroom.Tests.Types;

public sealed class UnsealedClassTests() : RuleTests("HR2001")
{
    private const string Friend = "[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{0}\")]";
    private const string IgnoreFriends = "dotnet_code_quality.HR2001.ignore_internalsvisibleto = true";
    private const string UsesItem = "_ = typeof(Item);";

    private static Fixture With(string types, string body = "") => $$"""
        {{types}}
        public static class Fixture
        {
            public static object F()
            {
                {{body}}
                return typeof(Fixture).Assembly.GetName().Name;
            }
        }
        """;

    [Theory]
    [InlineData("class Item { }", "sealed class Item")]
    [InlineData("internal record Item(int A, int B);", "internal sealed record Item")]
    [InlineData("record class Root; record Item : Root;", "record class Root; sealed record Item")]
    [InlineData("file class Item { }", "file sealed class Item")]
    [InlineData("unsafe partial class Item { }\npartial class Item { }", "sealed unsafe partial class Item { }\npart")]
    [InlineData("public class Item { class Inner { } }", "public class Item { sealed class Inner")]
    [InlineData("public class Item { private protected class Kin { } }", "private protected sealed class Kin")]
    [InlineData("static class Item { public class Inner<T> { } }", "public sealed class Inner<T>")]
    [InlineData("/// Doc.\n[Serializable] // why\nclass Item { ~Item() { } }", "// why\nsealed class Item")]
    [InlineData("class Item { }\nabstract class Item<T> { }\nsealed class Sub : Item<int> { }", "sealed class Item {")]
    [InlineData("class Item { public static readonly Item One = new(); }", "sealed class Item")]
    public Task Seals(string types, string expected) => Fixes(With(types, UsesItem), expected);

    [Fact]
    public Task Seals_a_class_whose_conversions_all_hold() => Fixes(
        With(
            "class Door : IDisposable { public void Dispose() { } }",
            "IDisposable any = new Door(); var door = (Door)any; _ = door == any && (object)door is IComparable;"),
        "sealed class Door");

    [Theory]
    [InlineData("public class Open { protected class Inner { } }")]
    [InlineData("class Base { } sealed class Sub : Base { }")]
    [InlineData("class Base<T> { } sealed class Sub : Base<int> { }")]
    [InlineData("using Root = Base;\nclass Base { } sealed class Sub : Root { }")]
    [InlineData("class Base { } sealed class Sub : global::B\\u0061se { }")]
    [InlineData("static class Outer { public class Base { } sealed class Sub : Outer.@Base { } }")]
    [InlineData("class Item { } interface IStore<T> where T : Item { }")]
    [InlineData("class Item { public virtual int Size => 1; }")]
    [InlineData("class Item { protected Item() { } }")]
    [InlineData("class Item { private protected enum Kind { } }")]
    [InlineData("record Item { protected virtual bool PrintMembers(StringBuilder text) => false; }")]
    [InlineData("""
        class Proxy : System.Reflection.DispatchProxy
        {
            protected override object Invoke(System.Reflection.MethodInfo method, object[] arguments) => null;
        }
        """)]
    [InlineData("[System.Text.Json.Serialization.JsonPolymorphic] class Shape { }")]
    [InlineData("#if SAVED\n[System.Text.Json.Serialization.JsonPolymorphic]\n#endif\nclass Shape { }")]
    [InlineData("class Item { bool IsOpen => !GetType().IsSealed; }")]
    [InlineData("class Item { object F(dynamic item) => (System.IDisposable)item; }")]
    [InlineData("class Tools { public static void Help() { } }")]
    [InlineData("#if SHARED\npublic class Shapes\n#else\nclass Shapes\n#endif\n{ public class Shape { } }")]
    [InlineData("#if SHARED\npublic partial class Shapes { }\n#endif\npartial class Shapes { public class Shape { } }")]
    [InlineData("#if LEGACY\nabstract\n#endif\ninternal class Shape { }")]
    [InlineData("class Base { }\n#if LEGACY\nclass Sub : Base { }\n#endif")]
    [InlineData("class Item\n{\n#if LEGACY\n    public virtual void Run() { }\n#endif\n}")]
    [InlineData("[System.CodeDom.Compiler.GeneratedCode(\"tool\", \"1\")] class Made { }")]
    public Task Ignores_a_class_that_must_stay_open(string types) =>
        Ignores(types.StartsWith("using") ? types : With(types));

    [Theory]
    [InlineData("_ = (IDisposable)Make();")]
    [InlineData("_ = (Item)other;")]
    [InlineData("_ = Make() is IDisposable;")]
    [InlineData("_ = other is Item found;")]
    [InlineData("_ = Make() is not (null or Closer);")]
    [InlineData("_ = Make() switch { IDisposable { } => 1, _ => 0 };")]
    [InlineData("switch (Make()) { case IDisposable: break; }")]
    [InlineData("_ = Make() == other;")]
    [InlineData("var cast = (System.IDisposable)other; _ = cast != Make();")]
    [InlineData("Closer closer = null; _ = (closer) == Make();")]
    [InlineData("_ = (IDisposable[])new[] { Make() };")]
    [InlineData("_ = new[] { Make() } as IList<IDisposable>;")]
    [InlineData("foreach (Item item in new[] { other }) { }")]
    [InlineData("var closers = new Closer[1]; _ = closers.Any(one => one == Make());")]
    [InlineData("_ = (other, 1) == (Make(), 1);")]
    public Task Ignores_a_class_that_meets_an_interface_it_lacks(string use) => Ignores(
        With("interface Closer { }", $"IDisposable other = null; static Item Make() => new(); Make(); {use}") with
        {
            OtherFiles = ["class Item { }"],
        });

    [Theory]
    [InlineData("sealed class User { void F() { var made = new Item(); <_ = (IDisposable)made;> } }")]
    [InlineData("sealed class User { Item Make() => null; void F() { <_ = (IDisposable)Make();> } }")]
    [InlineData("sealed class Bag : List<Item> { } sealed class User { void F(Bag bag) { <_ = bag[0] is IList;> } }")]
    public Task Ignores_a_class_that_hidden_code_can_get_without_its_name(string user) => Ignores(
        With(user.Replace(" <_", "\n#if OTHER\n_").Replace(";> ", ";\n#endif\n")) with
        {
            OtherFiles = ["class Item { }"],
        });

    [Fact]
    public Task Ignores_a_class_that_lacks_an_interface_in_another_configuration() => Ignores(With(
        "class Door\n#if !OTHER\n: IDisposable\n#endif\n{ public void Dispose() { } }",
        "IDisposable any = null; _ = (Door)any;"));

    [Fact]
    public Task Seals_a_class_that_hidden_code_cannot_get() => Fixes(
        With("class Item { }\npublic static class Log\n{\n#if OTHER\n    static int level;\n#endif\n}", UsesItem),
        "sealed class Item");

    [Fact]
    public async Task Seals_only_private_and_file_types_when_the_assembly_has_friends()
    {
        var fixture = With("class Shared { class Hidden { } }\nfile class Item { }", UsesItem);
        string text = await Fixes(WithFriend(fixture, "Tests"), "sealed class Hidden", "sealed class Item");
        Assert.DoesNotContain("sealed class Shared", text);
    }

    [Fact]
    public Task Seals_despite_friends_when_told_to() => Fixes(
        WithFriend(With("class Item { }", UsesItem), "Tests") with { Settings = [IgnoreFriends] },
        "sealed class Item");

    [Fact]
    public Task Ignores_what_a_mocking_proxy_may_derive_from() => Ignores(
        WithFriend(With("class Shared { }"), "DynamicProxyGenAssembly2, PublicKey=00") with
        {
            Settings = [IgnoreFriends],
        });

    [Fact]
    public Task Ignores_what_a_friend_in_another_configuration_may_derive_from() => Ignores(
        With("class Shared { }") with { OtherFiles = [$"#if OTHER\n{string.Format(Friend, "Tests")}\n#endif"] });

    private static Fixture WithFriend(Fixture fixture, string name) =>
        fixture with { OtherFiles = [string.Format(Friend, name)] };
}
