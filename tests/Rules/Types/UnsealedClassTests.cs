namespace Headroom.Tests.Types;

public sealed class UnsealedClassTests() : RuleTests("HR2001")
{
    private const string Friend = "[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{0}\")]";
    private const string IgnoreFriends = "dotnet_code_quality.HR2001.ignore_internalsvisibleto = true";

    private static Fixture With(string types, string body = "") =>
        $"{types}\npublic static class Fixture\n{{\n    public static object F()\n    {{\n        {body}\n        return typeof(Fixture).Assembly.GetName().Name;\n    }}\n}}";

    [Theory]
    [InlineData("class Task1 { }", "sealed class Task1")]
    [InlineData("internal record Pair(int A, int B);", "internal sealed record Pair")]
    [InlineData("record class Root; record Leaf : Root;", "record class Root; sealed record Leaf")]
    [InlineData("file class Note<T> { }", "file sealed class Note<T>")]
    [InlineData("internal unsafe partial class Raw { }\npartial class Raw { }", "internal sealed unsafe partial class Raw { }\npartial class Raw")]
    [InlineData("public class Outer { class Inner { } private protected class Kin { } }", "public class Outer { sealed class Inner { } private protected sealed class Kin")]
    [InlineData("static class Outer { public class Inner { } }", "public sealed class Inner")]
    [InlineData("/// <summary>Doc.</summary>\n[Serializable] // why\nclass Saved { ~Saved() { } }", "// why\nsealed class Saved")]
    [InlineData("class Twin { }\nabstract class Twin<T> { }\nsealed class Sub : Twin<int> { }", "sealed class Twin { }")]
    [InlineData("class Solo { public static readonly Solo One = new(); }", "sealed class Solo")]
    public Task Seals(string types, string expected) => Fixes(With(types), expected);

    [Fact]
    public Task Seals_a_class_whose_conversions_all_hold() => Fixes(
        With("class Door : IDisposable { public void Dispose() { } }", "IDisposable any = new Door(); var door = (Door)any; _ = door == any && (object)door is IComparable;"),
        "sealed class Door");

    [Theory]
    [InlineData("public class Open { protected class Inner { } }")]
    [InlineData("class Base { } sealed class Sub : Base { }")]
    [InlineData("class Base<T> { } sealed class Sub : Base<int> { }")]
    [InlineData("using Root = Base;\nclass Base { } sealed class Sub : Root { }")]
    [InlineData("class Base { } sealed class Sub : global::B\\u0061se { }")]
    [InlineData("class Outer { public class Base { } sealed class Sub : Outer.@Base { } }\nsealed class Last : Outer { }")]
    [InlineData("class Item { } interface IStore<T> where T : Item { }")]
    [InlineData("class Item { public virtual int Size => 1; }")]
    [InlineData("class Item { protected Item() { } }")]
    [InlineData("class Item { private protected enum Kind { } }")]
    [InlineData("record Item { protected virtual bool PrintMembers(StringBuilder text) => false; }")]
    [InlineData("class Proxy : System.Reflection.DispatchProxy { protected override object Invoke(System.Reflection.MethodInfo m, object[] a) => null; }")]
    [InlineData("class Tools { public static void Help() { } }")]
    [InlineData("class Base { }\n#if LEGACY\nclass Sub : Base { }\n#endif")]
    [InlineData("class Item\n{\n#if LEGACY\n    public virtual void Run() { }\n#endif\n}")]
    [InlineData("[System.CodeDom.Compiler.GeneratedCode(\"tool\", \"1\")] class Made { }")]
    public Task Ignores_a_class_that_must_stay_open(string types) => Ignores(types.StartsWith("using") ? types : With(types));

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
    public Task Ignores_a_class_that_meets_an_interface_it_lacks(string use) => Ignores(
        With("interface Closer { }", $"IDisposable other = null; static Item Make() => new(); Make(); _ = other; {use}") with { OtherFiles = ["class Item { }"] });

    [Fact]
    public async Task Seals_only_private_and_file_types_when_the_assembly_has_friends()
    {
        string text = await Fixes(
            With("class Shared { class Hidden { } }\nfile class Local { }") with { OtherFiles = [string.Format(Friend, "Tests")] },
            "sealed class Hidden",
            "sealed class Local");
        Assert.DoesNotContain("sealed class Shared", text);
    }

    [Fact]
    public Task Seals_despite_friends_when_told_to() =>
        Fixes(With("class Shared { }") with { OtherFiles = [string.Format(Friend, "Tests")], Settings = [IgnoreFriends] }, "sealed class Shared");

    [Fact]
    public Task Ignores_what_a_mocking_proxy_may_derive_from() =>
        Ignores(With("class Shared { }") with { OtherFiles = [string.Format(Friend, "DynamicProxyGenAssembly2, PublicKey=00")], Settings = [IgnoreFriends] });
}
