namespace Headroom.CodeFixes.Engine;

/// <summary>Confirms what the names in a changed file mean. Code can compile and still call the wrong method.</summary>
internal sealed class BindingCheck(
    TargetDocument before, TargetDocument after, TextMap map, List<(Patch Patch, FilePatch Part)> patches)
{
    private readonly SpanSet _written = new(map.Written);
    private readonly HashSet<string> _superseded = [.. patches.SelectMany(pair => pair.Patch.Superseded)];

    /// <summary>The same for a symbol in two compilations.</summary>
    /// <remarks>Variables go by name, since a fix may declare one again, as the parameter of a lambda, say.</remarks>
    public static string Identity(ISymbol symbol)
    {
        var definition = ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition;
        return definition switch
        {
            ILocalSymbol or IParameterSymbol or IRangeVariableSymbol or IDiscardSymbol => symbol.Name,
            IMethodSymbol { MethodKind: MethodKind.LocalFunction } => symbol.Name,
            { ContainingType: { IsAnonymousType: true } or { IsTupleType: true } } => symbol.Name,
            _ => definition.GetDocumentationCommentId() ?? symbol.Name,
        };
    }

    /// <summary>What is wrong, and where in the changed file.</summary>
    public IEnumerable<(string Reason, TextSpan Span)> Problems()
    {
        var imported = new HashSet<string>(patches.SelectMany(patch => patch.Part.Namespaces).Distinct()
            .SelectMany(space => Importing.NamesIn(space, after.Model.Compilation)));
        var declared = new HashSet<string>(DeclaredNames());
        var members = new HashSet<SyntaxNode>(map.Written.Select(span => Scope(after.Root, span.Start)));
        foreach (var name in after.Root.DescendantNodes().OfType<SimpleNameSyntax>())
        {
            string text = name.Identifier.ValueText;
            string? problem = null;
            if (_written.Meets(name.Identifier.Span))
            {
                problem = NewCallProblem(name);
            }
            else if (imported.Contains(text) || declared.Contains(text) || IsCallIn(members, name))
            {
                problem = OldNameProblem(name, imported.Contains(text));
            }

            if (problem is not null)
            {
                yield return (problem, name.Identifier.Span);
            }
        }
    }

    /// <summary>The member around a position. Top-level statements are one.</summary>
    private static SyntaxNode Scope(SyntaxNode root, int position)
    {
        var member = root.MemberAt(position);
        return member is GlobalStatementSyntax ? root : member;
    }

    private static InvocationExpressionSyntax? CallOf(SimpleNameSyntax name) => name.Parent switch
    {
        MemberAccessExpressionSyntax access when access.Name == name => access.Parent as InvocationExpressionSyntax,
        MemberBindingExpressionSyntax binding => binding.Parent as InvocationExpressionSyntax,
        var parent => parent as InvocationExpressionSyntax,
    };

    private static string Display(ISymbol symbol) => symbol switch
    {
        ILocalSymbol or IParameterSymbol => "a variable",
        { ContainingType: { Name.Length: > 0 } type } => $"'{type.Name}.{symbol.Name}'",
        _ => $"'{symbol.ToDisplayString()}'",
    };

    private bool IsCallIn(HashSet<SyntaxNode> members, SimpleNameSyntax name) =>
        CallOf(name) is not null && members.Contains(Scope(after.Root, name.SpanStart));

    private IEnumerable<string> DeclaredNames() =>
        map.Written.SelectMany(after.Root.TokensIn)
            .Where(token => token.IsKind(SyntaxKind.IdentifierToken) && token.Parent is not SimpleNameSyntax)
            .Where(token => _written.Meets(token.Span))
            .Select(token => token.ValueText);

    /// <summary>A name that no fix wrote must mean what it did.</summary>
    private string? OldNameProblem(SimpleNameSyntax name, bool isImported)
    {
        var oldName = before.Root.FindToken(map.Back(name.Identifier.Span).Start).Parent!;
        if (before.Model.GetSymbolInfo(oldName).Symbol is not { } was
            || after.Model.GetSymbolInfo(name).Symbol is not { } now
            || Identity(was) == Identity(now)
            || HasNewParameters(was, now)
            || (IsSuperseded(was) && !now.DeclaringSyntaxReferences.IsEmpty))
        {
            return null;
        }

        // A fix that gives a call a span in place of a string means the framework's overload for spans.
        bool isOtherOverload = was.IsFramework() && now.IsFramework() && (!isImported || HasNewOperands(name));
        return isOtherOverload ? null : $"'{name.Identifier}' would mean {Display(now)} instead of {Display(was)}";
    }

    private bool HasNewParameters(ISymbol was, ISymbol now) =>
        patches.Exists(pair => pair.Patch.ChangedMethods.Contains(Identity(was)))
        && now is IMethodSymbol { ContainingType: { } type }
        && Identity(type) == Identity(was.ContainingType);

    /// <summary>Whether a fix declares the symbol anew, or a type that is part of its identity.</summary>
    private bool IsSuperseded(ISymbol symbol)
    {
        var parameters = (symbol as IMethodSymbol)?.Parameters.Select(parameter => parameter.Type) ?? [];
        return _superseded.Count > 0 && parameters.SelectMany(TypeParts.WithComponents)
            .Append(symbol.ContainingType)
            .OfType<INamedTypeSymbol>()
            .SelectMany(TypeParts.WithContainingTypes)
            .Append(symbol)
            .Any(part => _superseded.Contains(Identity(part)));
    }

    /// <summary>Whether a fix wrote part of a call, or changed the type of its receiver.</summary>
    private bool HasNewOperands(SimpleNameSyntax name)
    {
        if (_written.Meets((CallOf(name) ?? name.Parent!).Span))
        {
            return true;
        }

        var oldName = before.Root.FindToken(map.Back(name.Identifier.Span).Start).Parent!;
        return ReceiverType(name, after) != ReceiverType(oldName, before);

        static string? ReceiverType(SyntaxNode member, TargetDocument file) =>
            member.Parent is MemberAccessExpressionSyntax access
                ? file.Model.GetTypeInfo(access.Expression).Type?.ToDisplayString()
                : null;
    }

    /// <summary>A new call on a receiver must go to the framework, or where the user's code went.</summary>
    private string? NewCallProblem(SimpleNameSyntax name)
    {
        if (CallOf(name) is not { } call || call.Expression == name
            || after.Model.GetSymbolInfo(name).Symbol is not IMethodSymbol method)
        {
            return null;
        }

        // A fix names the type of a static method itself, but the compiler picks an extension or an instance method.
        bool isMeant = method.IsExtension()
            ? ExtensionCall.IsMeantByFixes(method)
            : method.IsStatic || method.IsFramework();
        return isMeant || WasCalledBefore(name, Identity(method))
            ? null
            : $"its call of '{name.Identifier}' would go to {Display(method)}";
    }

    private bool WasCalledBefore(SimpleNameSyntax name, string identity)
    {
        string text = name.Identifier.ValueText;
        var place = map.Back(name.Identifier.Span);
        foreach (var (patch, part) in patches.Where(pair => pair.Part.Changes.Exists(IsAtPlace)))
        {
            var sources = part.Copied.Concat(part.Changes.Select(change => change.Span));

            // A call that the member makes elsewhere does not excuse one that is meant for the framework.
            if (!patch.ExtensionCalls.Contains(text))
            {
                sources = sources.Append(Scope(before.Root, place.Start).Span);
            }

            if (patch.IntendedCalls.Contains(identity) || sources.SelectMany(before.Root.TokensIn).Any(IsSameCall))
            {
                return true;
            }
        }

        return false;

        bool IsAtPlace(Change change) => change.Span.IntersectsWith(place);

        bool IsSameCall(SyntaxToken token) =>
            token.ValueText == text
            && before.Model.GetSymbolInfo(token.Parent!).Symbol is { } symbol
            && (Identity(symbol) == identity || IsSuperseded(symbol));
    }
}
