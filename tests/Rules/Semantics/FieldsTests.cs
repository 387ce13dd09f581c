using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Semantics;

public sealed class FieldsTests
{
    private const string Private = "BindingFlags.NonPublic | BindingFlags.Instance";

    [Theory]
    [InlineData("", "[System.Text.Json.Serialization.JsonInclude]")]
    [InlineData("[Serializable]", "")]
    [InlineData("[DataContract]", "")]
    [InlineData("#if SAVED\n[Serializable]\n#endif\n", "")]
    [InlineData("", "\n#if SAVED\n[DataMember] // Saved.\n#endif\n")]
    public async Task An_attribute_may_have_a_field_set(string onType, string onField)
    {
        var field = await FieldAsync($"{onType} class Box {{ {onField} readonly int[] cells = new int[2]; }}");
        Assert.Null(Fields.OnlyValue(field));
        Assert.False(Members.IsFixedAfterConstruction(field));
    }

    [Theory]
    [InlineData($"typeof(Box).GetField(\"cells\", {Private})", true)]
    [InlineData($"typeof(Box).GetField(name, {Private})", true)]
    [InlineData($"any.GetType().GetFields({Private})", true)]
    [InlineData($"Type.GetType(name).GetMember(\"ce*\", {Private})", true)]
    [InlineData("typeof(Box).GetTypeInfo().DeclaredFields", true)]
    [InlineData("typeof(Box).GetRuntimeFields()", true)]
    [InlineData("RuntimeHelpers.GetUninitializedObject(typeof(Box))", true)]
    [InlineData("Expression.Field(Expression.Constant(any), \"CELLS\")", true)]
    [InlineData("((MemberExpression)any).Member", true)]
    [InlineData("((MemberExpression)any).Member.Name", false)]
    [InlineData($"typeof(Box).GetField(\"other\", {Private})", false)]
    [InlineData($"typeof(Uri).GetFields({Private})", false)]
    [InlineData($"any.GetType().GetProperties({Private})", false)]
    [InlineData("any.GetType().GetFields(BindingFlags.NonPublic | BindingFlags.Static)", false)]
    [InlineData("any.GetType().GetFields()", false)]
    [InlineData("default(System.Text.Json.JsonElement).GetProperty(name)", false)]
    public async Task Reflection_anywhere_in_the_project_reaches_what_it_can_find(string lookup, bool isReached)
    {
        var field = await FieldAsync($$"""
            [System.Diagnostics.DebuggerDisplay("Box")] class Box { int[] cells = new int[2]; }
            class Other { object F(object any, string name) => {{lookup}}; }
            """);
        Assert.Equal(isReached, Fields.HasHiddenUses(field));
    }

    [Theory]
    [InlineData("[UnsafeAccessor(UnsafeAccessorKind.Field)] static extern ref int[] cells(Box box);")]
    [InlineData("[UnsafeAccessor(UnsafeAccessorKind.Field, Name = \"cells\")] static extern ref int[] F(Box box);")]
    [InlineData("int[] twin; void F(Box box) => Unsafe.As<Other>(box).twin = null;")]
    [InlineData("void F(Box box) => Unsafe.AsRef(in box.cells) = null;")]
    public async Task Unsafe_code_can_set_a_readonly_field(string member)
    {
        var field = await FieldAsync($"class Box {{ internal readonly int[] cells; }} class Other {{ {member} }}");
        Assert.False(Members.IsFixedAfterConstruction(field));
    }

    [Fact]
    public async Task An_extension_may_store_to_its_receiver()
    {
        var field = await FieldAsync("""
            class Box { int cells = 1; void F() => cells.Bump(); }
            static class Steps { public static void Bump(this ref int n) => n++; }
            """);
        Assert.False(Members.IsFixedAfterConstruction(field));
    }

    [Theory]
    [InlineData("static int first = Size(); CELLS", false)]
    [InlineData("static int[] first = cells; CELLS", false)]
    [InlineData("static int first = int.Parse(\"1\"); CELLS static int last = Size();", true)]
    public async Task A_static_field_has_no_value_for_the_initializers_before_it(string members, bool isKnown)
    {
        members = members.Replace("CELLS", "static readonly int[] cells = new int[2];");
        var field = await FieldAsync($"class Box {{ {members} static int Size() => cells?.Length ?? 0; }}");
        Assert.Equal(isKnown, Fields.OnlyValue(field) is not null);
    }

    private static async Task<IFieldSymbol> FieldAsync(string types)
    {
        var solution = Workspaces.Load($"""
            using System;
            using System.Linq.Expressions;
            using System.Reflection;
            using System.Runtime.CompilerServices;
            using System.Runtime.Serialization;
            {types}
            """);
        var compilation = (await solution.Projects.Single().GetCompilationAsync())!;
        Assert.DoesNotContain(compilation.GetDiagnostics(), found => found.Severity == DiagnosticSeverity.Error);
        return (IFieldSymbol)compilation.GetTypeByMetadataName("Box")!.GetMembers("cells").Single();
    }
}
