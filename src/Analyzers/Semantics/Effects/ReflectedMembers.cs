using System.Reflection;

namespace Headroom.Analyzers.Semantics;

/// <summary>The members that a project can reach without naming them in the ordinary way.</summary>
internal sealed class ReflectedMembers
{
    private const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    /// <summary>The framework's ways to a member, and what each finds unless it is given <c>BindingFlags</c>.</summary>
    private static readonly (string Name, MemberTypes Kinds, BindingFlags Flags)[] Lookups =
    [
        ("GetField", MemberTypes.Field, Any & ~BindingFlags.NonPublic),
        ("GetFields", MemberTypes.Field, Any & ~BindingFlags.NonPublic),
        ("GetProperty", MemberTypes.Property, Any & ~BindingFlags.NonPublic),
        ("GetProperties", MemberTypes.Property, Any & ~BindingFlags.NonPublic),
        ("GetMember", MemberTypes.All, Any & ~BindingFlags.NonPublic),
        ("GetMembers", MemberTypes.All, Any & ~BindingFlags.NonPublic),
        ("GetMethod", MemberTypes.Method, Any & ~BindingFlags.NonPublic),
        ("GetMethods", MemberTypes.Method, Any & ~BindingFlags.NonPublic),
        ("GetRuntimeMethods", MemberTypes.Method, Any),
        ("GetDeclaredMethod", MemberTypes.Method, Any),
        ("GetDeclaredMethods", MemberTypes.Method, Any),
        ("DeclaredMethods", MemberTypes.Method, Any),
        ("GetNestedType", MemberTypes.NestedType, Any & ~BindingFlags.NonPublic),
        ("GetNestedTypes", MemberTypes.NestedType, Any & ~BindingFlags.NonPublic),
        ("GetDeclaredNestedType", MemberTypes.NestedType, Any),
        ("DeclaredNestedTypes", MemberTypes.NestedType, Any),
        ("GetTypes", MemberTypes.NestedType, Any),
        ("DefinedTypes", MemberTypes.NestedType, Any),
        ("GetInterface", MemberTypes.TypeInfo, Any),
        ("GetInterfaces", MemberTypes.TypeInfo, Any),
        ("FindInterfaces", MemberTypes.TypeInfo, Any),
        ("ImplementedInterfaces", MemberTypes.TypeInfo, Any),
        ("FindMembers", MemberTypes.All, Any),
        ("InvokeMember", MemberTypes.All, Any),
        ("DeclaredMembers", MemberTypes.All, Any),
        ("DeclaredFields", MemberTypes.Field, Any),
        ("DeclaredProperties", MemberTypes.Property, Any),
        ("GetDeclaredField", MemberTypes.Field, Any),
        ("GetDeclaredProperty", MemberTypes.Property, Any),
        ("GetRuntimeField", MemberTypes.Field, Any),
        ("GetRuntimeFields", MemberTypes.Field, Any),
        ("GetRuntimeProperty", MemberTypes.Property, Any),
        ("GetRuntimeProperties", MemberTypes.Property, Any),
        ("ResolveField", MemberTypes.Field, Any),
        ("ResolveMember", MemberTypes.All, Any),
        ("Field", MemberTypes.Field, Any),
        ("Property", MemberTypes.Property, Any),
        ("PropertyOrField", MemberTypes.All, Any),
        ("GetSerializableMembers", MemberTypes.Field, Any & ~BindingFlags.Static),
        ("GetUninitializedObject", MemberTypes.Field, Any & ~BindingFlags.Static),
        ("GetSafeUninitializedObject", MemberTypes.Field, Any & ~BindingFlags.Static),
    ];

    private static readonly string[] LookupOwners =
    [
        "System.Type",
        "System.Linq.Expressions.Expression",
        "System.Runtime.CompilerServices.RuntimeHelpers",
        "System.Runtime.Serialization.FormatterServices",
    ];

    private readonly ILookup<string?, Reach> _byName;

    public ReflectedMembers(ProjectContext project) =>
        _byName = project.Compilation.SyntaxTrees.SelectMany(tree => In(tree, project.Compilation))
            .Concat(InHiddenCode(project))
            .Distinct()
            .ToLookup(reach => reach.Name, StringComparer.OrdinalIgnoreCase);

    /// <param name="member">A field, a method, an auto-property or a primary constructor's parameter.</param>
    public bool Include(ISymbol member) => _byName[null].Concat(_byName[member.Name]).Any(reach => reach.Has(member));

    /// <summary>Whether a list of members, or a search for a name that is not known, may come upon a new one.</summary>
    /// <param name="name">Its name, if the program knows that and so may ask for it.</param>
    public bool MayFind(NewMember member, string? name = null) =>
        _byName[null].Concat(_byName[name]).Any(reach => reach.IsSearch && reach.Has(member));

    /// <summary>Hidden code cannot be bound, so a word that only reflection uses stands for any such call.</summary>
    /// <remarks>Code that only another target hides counts too, since a fix needs all targets to agree.</remarks>
    private static IEnumerable<Reach> InHiddenCode(ProjectContext project)
    {
        bool seesPrivate = Mentions(nameof(BindingFlags.NonPublic));
        var lookups = Lookups
            .Where(lookup => lookup.Name is not ("Field" or "Property") && Mentions(lookup.Name))
            .Select(lookup =>
                new Reach(Type: null, Name: null, lookup.Kinds, seesPrivate ? Any : lookup.Flags, IsSearch: true));
        return Mentions("UnsafeAccessorKind")
            ? lookups.Append(new(Type: null, Name: null, MemberTypes.All, Any))
            : lookups;

        bool Mentions(string word) =>
            project.HiddenCode.Mentions(word) || project.PartlyHiddenCode.Words.Contains(word);
    }

    private static IEnumerable<Reach> In(SyntaxTree tree, Compilation compilation)
    {
        var names = Names.In(tree.GetRoot());
#pragma warning disable RS1030 // Reflection in any file can reach a field of any other.
        var model = compilation.GetSemanticModel(tree);
#pragma warning restore RS1030
        IEnumerable<Reach?> found =
        [
            .. Lookups.SelectMany(lookup =>
                names.Search(lookup.Name).Select(name => OfLookup(name, lookup.Kinds, lookup.Flags, model))),
            .. names.Search("UnsafeAccessorKind").Select(name => OfAccessor(name, model)),
            .. names.Search("CreateDelegate").Concat(names.Search("Call")).Select(name => OfCallByName(name, model)),
            .. names.Search("AsRef").Select(name => OfAsRef(name, model)),
            .. names.Search("As").Select(name => OfReinterpretedObject(name, model)),
            .. names.Search("Member").Select(name => OfExpressionTree(name, model)),
        ];
        return found.OfType<Reach>();
    }

    private static Reach? OfLookup(SimpleNameSyntax name, MemberTypes kinds, BindingFlags flags, SemanticModel model)
    {
        if (Names.Meaning(name, model, out var use) is not { ContainingType: { } owner } || !IsLookupOwner(owner))
        {
            return null;
        }

        // A method group may be called with any arguments.
        if (use is not IInvocationOperation call)
        {
            return new(TypeIn((use as IPropertyReferenceOperation)?.Instance), Name: null, kinds, Any, IsSearch: true);
        }

        var type = call.Instance ?? ArgumentOf(call, "System.Type");
        if (ArgumentOf(call, "System.Reflection.BindingFlags") is { } given)
        {
            flags = given.IntegerConstant() is { } constant && !MayVary(given) ? (BindingFlags)constant : Any;
        }

        // An expression tree can be given a member that another call has found.
        var wanted = ArgumentOf(call, "System.String");
        bool isSearch = wanted is not null || !owner.Is("System.Linq.Expressions.Expression");
        return new(TypeIn(type), NameIn(wanted), kinds, flags, isSearch);
    }

    private static bool IsLookupOwner(INamedTypeSymbol owner) =>
        LookupOwners.Any(name => owner.Is(name)) || (owner.IsFramework() && owner.IsInNamespace("System.Reflection"));

    /// <summary><c>Delegate.CreateDelegate</c> and <c>Expression.Call</c> can take the name of a method.</summary>
    private static Reach? OfCallByName(SimpleNameSyntax name, SemanticModel model) =>
        Names.Meaning(name, model, out var use)?.IsFramework() == true
        && use is IInvocationOperation call
        && ArgumentOf(call, "System.String") is { } method
            ? new(Type: null, NameIn(method), MemberTypes.Method, Any, IsSearch: true)
            : null;

    /// <summary>A method with <c>[UnsafeAccessor]</c> has the name of its target, unless that is given.</summary>
    /// <remarks>A named constant may have another value in another configuration, so it stands for any name.</remarks>
    private static Reach? OfAccessor(SimpleNameSyntax kind, SemanticModel model)
    {
        if (kind.FirstAncestorOrSelf<AttributeSyntax>() is not { Parent.Parent: { } method } attribute)
        {
            return null;
        }

        var given = attribute.ArgumentList?.Arguments.FirstOrDefault(argument => argument.NameEquals is not null);
        string? name = given is null
            ? model.GetDeclaredSymbol(method)?.Name
            : (given.Expression as LiteralExpressionSyntax)?.Token.Value as string;
        return new(Type: null, SourceName(name), MemberTypes.All, Any);
    }

    /// <summary><c>Unsafe.AsRef(in x)</c> makes a field writable, even a <c>readonly</c> one.</summary>
    private static Reach? OfAsRef(SimpleNameSyntax name, SemanticModel model) =>
        Names.Meaning(name, model, out var use).Is("System.Runtime.CompilerServices.Unsafe", "AsRef")
        && (use as IInvocationOperation)?.Arguments.For(0) is IFieldReferenceOperation { Field: var field }
            ? new(field.ContainingType, field.Name, MemberTypes.Field, Any)
            : null;

    /// <summary><c>Unsafe.As&lt;T&gt;(x)</c> lets the fields of another class stand for those of an object.</summary>
    private static Reach? OfReinterpretedObject(SimpleNameSyntax name, SemanticModel model)
    {
        if (name is not GenericNameSyntax { Arity: 1 }
            || !Names.Meaning(name, model, out var use).Is("System.Runtime.CompilerServices.Unsafe", "As")
            || use is not IInvocationOperation { Type: { } view } call
            || view.DeclaringSyntaxReferences.IsEmpty)
        {
            return null;
        }

        var source = call.Arguments.For(0)?.WithoutImplicitConversions().Type as INamedTypeSymbol;
        var type = source?.TypeKind == TypeKind.Class ? source : null;
        return new(type, Name: null, MemberTypes.Field, Any & ~BindingFlags.Static);
    }

    /// <summary>
    /// <c>MemberExpression.Member</c> gives the field that a lambda such as <c>() => limit</c> names, in any file.
    /// </summary>
    private static Reach? OfExpressionTree(SimpleNameSyntax name, SemanticModel model) =>
        Names.Meaning(name, model, out var use).Is("System.Linq.Expressions.MemberExpression", "Member")
        && use?.Parent is not IPropertyReferenceOperation
            ? new(Type: null, Name: null, MemberTypes.All, Any)
            : null;

    private static IOperation? ArgumentOf(IInvocationOperation call, string type) =>
        call.Arguments.FirstOrDefault(argument => argument.Parameter?.Type.Is(type) == true)?.Value;

    /// <summary>The type that a <c>System.Type</c> stands for or derives from, or null if it may be any.</summary>
    private static INamedTypeSymbol? TypeIn(IOperation? value)
    {
        var type = value is null || MayVary(value) ? null : FixedValues.Source(value) switch
        {
            ITypeOfOperation typeOf => typeOf.TypeOperand,
            IInvocationOperation call when call.TargetMethod.Is("System.Object", "GetType") => call.Instance?.Type,
            _ => null,
        };
        return type is INamedTypeSymbol { TypeKind: not (TypeKind.Interface or TypeKind.Error) } named ? named : null;
    }

    private static string? NameIn(IOperation? value) =>
        value?.ConstantValue.Value is string name && !name.Contains('*') && !MayVary(value) ? SourceName(name) : null;

    private static bool MayVary(IOperation value) =>
        value is not ILiteralOperation && Configurations.Varies(value, RuleContext.Of(value.SemanticModel!));

    /// <summary>The <c>Size</c> in <c>&lt;Size&gt;k__BackingField</c>, <c>set_Size</c> and <c>N.Size`1</c>.</summary>
    private static string? SourceName(string? name) => name switch
    {
        null => null,
        _ when name.StartsWith("<", StringComparison.Ordinal) => name.Split('<', '>')[1],
        _ when name.StartsWith("set_", StringComparison.Ordinal) => name.Substring("set_".Length),
        _ => name.Substring(name.LastIndexOf('.') + 1).Split('`')[0],
    };

    /// <summary>The members that one piece of reflection can find. A null stands for any type or any name.</summary>
    /// <param name="IsSearch">Whether it looks through a type's members, and so can find a new one.</param>
    private sealed record Reach(
        INamedTypeSymbol? Type, string? Name, MemberTypes Kinds, BindingFlags Flags, bool IsSearch = false)
    {
        public bool Has(ISymbol member) =>
            HasBinding(member.IsStatic)
            && Covers(member.ContainingType)
            && (member is IMethodSymbol ? HasMethod(member) : HasField(member) || HasSetter(member));

        /// <summary>A nested type is found with either of <c>Static</c> and <c>Instance</c>, or with neither.</summary>
        public bool Has(NewMember member) =>
            (member.Kind == MemberTypes.NestedType || HasBinding(member.IsStatic))
            && Covers(member.Owner)
            && Kinds.HasFlag(member.Kind)
            && Sees(member.Access);

        private static bool Inherits(ITypeSymbol type, ITypeSymbol ancestor) =>
            type.WithBaseTypes().Any(level => level.OriginalDefinition.IsSameAs(ancestor.OriginalDefinition));

        private bool HasBinding(bool isStatic) => Flags.HasFlag(isStatic ? BindingFlags.Static : BindingFlags.Instance);

        private bool Covers(INamedTypeSymbol owner) => Type is null || Inherits(owner, Type) || Inherits(Type, owner);

        private bool HasMethod(ISymbol method) =>
            Kinds.HasFlag(MemberTypes.Method) && Sees(method.DeclaredAccessibility);

        /// <summary>The field behind a property or a parameter is private.</summary>
        private bool HasField(ISymbol member) =>
            Kinds.HasFlag(MemberTypes.Field)
            && Sees(member is IFieldSymbol ? member.DeclaredAccessibility : Accessibility.Private);

        /// <summary>Reflection calls the private setter of a public property too.</summary>
        private bool HasSetter(ISymbol member) =>
            member is IPropertySymbol { SetMethod: { } setter }
            && (HasMethod(setter) || (Kinds.HasFlag(MemberTypes.Property) && Sees(member.DeclaredAccessibility)));

        private bool Sees(Accessibility access) =>
            Flags.HasFlag(access == Accessibility.Public ? BindingFlags.Public : BindingFlags.NonPublic);
    }
}
