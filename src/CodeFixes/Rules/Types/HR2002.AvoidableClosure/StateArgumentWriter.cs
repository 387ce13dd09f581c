using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

/// <summary>Gives a call's lambdas a parameter for what they capture, and passes that as an argument.</summary>
internal sealed class StateArgumentWriter
{
    private readonly StateArgument _state;
    private readonly Edit _edit;

    /// <summary>The name of the new parameter.</summary>
    private readonly string _name;

    public StateArgumentWriter(StateArgument state, Edit edit)
    {
        (_state, _edit) = (state, edit);
        bool isThis = state.Kind != StateKind.Object && Only is { Variable: null };
        _name = state.KeepsName
            ? Source(state.Captures[0])
            : edit.LocalName(state.Call.ArgumentList, isThis ? "self" : null, "state", "arg");
    }

    /// <summary>The one capture, or null if the state is a tuple of several.</summary>
    private Capture? Only => _state.Captures.Count == 1 ? _state.Captures[0] : null;

    private NullableContext Nullable => _edit.Model.GetNullableContext(_state.Lambda.SpanStart);

    public void Write()
    {
        // A lambda inside these would otherwise capture a name that has just changed.
        _edit.Reserve(_state.Call.ArgumentList.Span);
        _state.Functions.ForEach(function => AddParameter((LambdaExpressionSyntax)function.Syntax));
        if (!_state.KeepsName)
        {
            _state.Captures.ForEach(ReplaceUses);
        }

        if (_state.AddedValue is { } added)
        {
            MakeFactory(added);
        }

        AddArgument();
    }

    private void AddParameter(LambdaExpressionSyntax lambda)
    {
        if (_state.IsStatic && !lambda.Modifiers.Any(SyntaxKind.StaticKeyword))
        {
            _edit.Insert(lambda.SpanStart, "static ");
        }

        switch (lambda)
        {
            case ParenthesizedLambdaExpressionSyntax { ParameterList: { Parameters.Count: 0 } list } empty:
                _edit.Replace(list, empty.ReturnType is null ? _name : $"({_name})");
                break;
            case ParenthesizedLambdaExpressionSyntax { ParameterList.Parameters: var parameters }:
                _edit.Replace(parameters.Last(), WithState(parameters.Last()));
                break;
            case SimpleLambdaExpressionSyntax { Parameter: var only }:
                _edit.Replace(only, _state.Kind == StateKind.WorkItem ? _name : $"({WithState(only)})");
                break;
        }
    }

    /// <summary>The lambda's last parameter and the new one, which takes its place in a work item.</summary>
    private string WithState(ParameterSyntax last)
    {
        string parameter = last.Type is null ? _name : $"{StateType()} {_name}";
        return _state.Kind == StateKind.WorkItem ? parameter : $"{_edit.Text(last)}, {parameter}";
    }

    private void ReplaceUses(Capture capture)
    {
        string code = Read(capture);
        foreach (var use in capture.Uses)
        {
            if (use is IInstanceReferenceOperation { Syntax: SimpleNameSyntax member })
            {
                _edit.Insert(member.SpanStart, Code.Receiver(code) + ".");
            }
            else
            {
                _edit.ReplaceExpression(use.Syntax, code);
            }
        }
    }

    private void MakeFactory(IOperation added)
    {
        string value = _state.CaptureOf(added) is { } capture
            ? Read(capture)
            : _edit.Text(added.WithoutImplicitConversions().Written());
        string header = _state.IsStatic
            ? $"static (_, {_name})"
            : $"({_edit.LocalName(_state.Call.ArgumentList, "key", "newKey")}, {_name})";
        _edit.Replace(added.Syntax.FirstAncestorOrSelf<ArgumentSyntax>()!, $"{header} => {value}");
    }

    private void AddArgument()
    {
        string argument = Only is { } only
            ? Source(only)
            : Tuple(capture => capture.Variable is null ? $"{ElementName(capture)}: this" : Source(capture));
        if (_state.Kind == StateKind.WorkItem)
        {
            argument += ", preferLocal: false";
        }

        var last = _state.Functions[_state.Functions.Count - 1].Syntax;
        string separator = _edit.Layout.StartsLine(last.SpanStart) ? ",\n" : ", ";
        _edit.Insert(last.Span.End, separator + argument, indent: _edit.Layout.IndentAt(last.SpanStart));
    }

    /// <summary>How the code outside the lambdas names a capture.</summary>
    private string Source(Capture capture) => capture.Variable is null ? "this" : _edit.Text(capture.Uses[0]);

    /// <summary>How a lambda gets a capture out of its new parameter.</summary>
    private string Read(Capture capture)
    {
        if (_state.Kind != StateKind.Object)
        {
            return Only is null ? $"{_name}.{ElementName(capture)}" : _name;
        }

        string type = TypeOf(capture);
        bool forgives = !type.EndsWith("?", StringComparison.Ordinal) && Nullable.WarningsEnabled();
        return forgives ? $"({type}){_name}!" : $"({type}){_name}";
    }

    private string ElementName(Capture capture)
    {
        if (capture.Variable is not null)
        {
            return Source(capture);
        }

        string name = "self";
        while (_state.Captures.Exists(other => Source(other) == name))
        {
            name += "_";
        }

        return name;
    }

    private string StateType()
    {
        if (_state.Kind == StateKind.Object)
        {
            return Nullable.AnnotationsEnabled() ? "object?" : "object";
        }

        return Only is { } only ? TypeOf(only) : Tuple(capture => $"{TypeOf(capture)} {ElementName(capture)}");
    }

    private string Tuple(Func<Capture, string> element) => $"({string.Join(", ", _state.Captures.Select(element))})";

    /// <summary>The type of a capture, with a <c>?</c> only if the compiler holds that it may be null.</summary>
    private string TypeOf(Capture capture)
    {
        var site = capture.Uses[0].Syntax;
        var type = capture.Variable is null ? capture.Uses[0].Owner()!.ContainingType : capture.Type;
        if (type.IsValueType)
        {
            return _edit.Type(type, site);
        }

        bool mayBeNull = capture.Variable is not null
            && Nullable.AnnotationsEnabled()
            && _edit.Model.GetTypeInfo(site).Nullability.FlowState == NullableFlowState.MaybeNull;
        var annotation = mayBeNull ? NullableAnnotation.Annotated : NullableAnnotation.NotAnnotated;
        return _edit.Type(type.WithNullableAnnotation(annotation), site);
    }
}
