namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// The ways in which a loop's invariants may throw. A rewrite evaluates them in its guard and its call, in another
/// order than the loop does. That shows only if they can throw different types, or if the loop writes first.
/// </summary>
internal sealed class Hazards
{
    private readonly LoopWork _work;
    private readonly RuleContext _context;

    /// <summary>For each operand of the first test, which runs even if the body does not.</summary>
    private readonly List<Hazard[]> _ofFirstTest;

    /// <summary>Those of the test against a second limit.</summary>
    private readonly Hazard[] _ofSecondTest;

    /// <summary>For each buffer, offset and value of the body, without those that the tests have got past.</summary>
    private readonly List<Hazard[]> _ofBody;

    public Hazards(LoopWork work, RuleContext context)
    {
        (_work, _context) = (work, context);
        var limits = work.Loop.Limits;
        _ofFirstTest = Distinct([.. OfTerms(limits[0].First), .. OfTerms(limits[0].Bound)]);
        _ofSecondTest = [.. limits.Skip(1).SelectMany(limit => OfTerms(limit.Bound)).SelectMany(term => term)];

        Hazard[] passed = [.. _ofFirstTest.SelectMany(operand => operand), .. _ofSecondTest];
        Hazard[][] operands =
        [
            .. work.Touched.Select(range => OfBuffer(range.Buffer)),
            .. work.Touched.SelectMany(range => OfTerms(work.Loop.OnEntry(range.Position))),
            .. work.Values.Select(Of),
        ];
        _ofBody = Distinct(operands.Select(operand => Array.FindAll(operand, hazard => !hazard.IsIn(passed))));
    }

    private enum Kind
    {
        /// <summary>It throws <c>NullReferenceException</c> if the subject is null.</summary>
        NullCheck,

        /// <summary>An element whose index is known to be valid if the loop has an iteration.</summary>
        ValidOnceEntered,

        Other,
    }

    /// <summary>Whether something may throw that a loop with no iteration would not evaluate.</summary>
    public bool ExistInBody => _ofBody.Count > 0 || _ofSecondTest.Length > 0;

    /// <summary>Whether a call on the buffers throws whatever the first test would, so that the test may go.</summary>
    public bool CallRepeatsFirstTest
    {
        get
        {
            var ofBuffers = _work.Touched.SelectMany(range => OfBuffer(range.Buffer)).ToList();
            return _ofFirstTest.SelectMany(operand => operand)
                .All(hazard => !_work.WritesInStages && hazard.IsIn(ofBuffers));
        }
    }

    /// <summary>Why no guard can make the rewrite throw as the loop does, if so.</summary>
    public string? ReviewReason
    {
        get
        {
            var ofBody = _ofBody.FindAll(operand => operand.Any(hazard => hazard.Kind != Kind.ValidOnceEntered));
            var hazard = DroppedWithHeader() ?? OutOfOrder(_ofFirstTest) ?? OutOfOrder(ofBody) ?? AfterWrite(ofBody);
            return hazard is null ? null : Describe(hazard);
        }
    }

    /// <summary>Whether a buffer or another reference may be null when the loop is reached.</summary>
    public static bool MayBeNull(IOperation reference, Loop loop)
    {
        // A static field is null while the initialisers before it run.
        bool isAlwaysSet =
            reference is IFieldReferenceOperation { Field.IsStatic: false } && ArrayFields.KeepsItsFirst(reference);
        return reference.Type is { IsValueType: false }
            && !isAlwaysSet
            && !EntryValues.IsNotNull(reference, loop.Operation);
    }

    private static string Describe(Hazard hazard) =>
        $"{hazard.Subject.Quote()} may {(hazard.Kind == Kind.NullCheck ? "be null" : "throw")}";

    private static List<Hazard[]> Distinct(IEnumerable<Hazard[]> operands)
    {
        var result = new List<Hazard[]>();
        foreach (var operand in operands.Where(operand => operand.Length > 0))
        {
            if (!result.Exists(known => operand.All(hazard => hazard.IsIn(known))))
            {
                result.Add(operand);
            }
        }

        return result;
    }

    /// <summary>Which of two operands throws first does not show if both can only throw for null.</summary>
    private static Hazard? OutOfOrder(List<Hazard[]> operands) =>
        operands.Count > 1
            ? operands.SelectMany(each => each).FirstOrDefault(hazard => hazard.Kind == Kind.Other)
            : null;

    /// <summary>Of the header, a rewrite is only sure to evaluate what the first test reads.</summary>
    private Hazard? DroppedWithHeader()
    {
        var kept = _ofFirstTest.SelectMany(operand => operand).ToList();

        // The overflow of a sum is the business of RangeChecks.
        return _work.Loop.Header.SelectMany(Of)
            .FirstOrDefault(hazard => !hazard.IsIn(kept) && Sums.AsAddition(hazard.Subject) is null);
    }

    /// <summary>A hazard that the loop meets only after a write that a handler can see.</summary>
    private Hazard? AfterWrite(List<Hazard[]> ofBody)
    {
        var loop = _work.Loop;
        var visible = loop.LiveVariables.Where(variable => variable.Reference.SurvivesThrow()).ToList();
        if (visible.Exists(variable => loop.HeaderStart(variable) is not null || loop.MovesInTest(variable)))
        {
            return _ofFirstTest.Concat(ofBody).Append(_ofSecondTest).SelectMany(operand => operand).FirstOrDefault();
        }

        bool writesFirst = _work.WritesInStages || visible.Exists(MovesBeforeAccess);
        return writesFirst ? ofBody.FirstOrDefault()?.First() : null;
    }

    private bool MovesBeforeAccess(InductionVariable variable) =>
        _work.Touched.Select(range => RangeChecks.AccessOf(range))
            .Concat(_work.Values)
            .Any(access => variable.Update.IsWithin(access) || _work.Loop.Loop.Precedes(variable.Update, access));

    private IEnumerable<Hazard[]> OfTerms(AffineExpression sum) =>
        sum.Expanded().Terms
            .Select(term => term.SymbolicValue)
            .Where(term => !_work.Loop.Variables.Any(variable => variable.Reference == term.Operation))
            .Select(term => term.Dimension is null ? Of(term.Operation) : OfBuffer(term.Operation));

    private Hazard[] OfBuffer(IOperation buffer) => [.. Of(buffer), .. NullCheck(buffer)];

    private Hazard[] Of(IOperation expression) =>
    [
        .. Effects.Of(expression).Throwers.SelectMany(OfStep),
        .. expression.DescendantsAndSelf().Where(MayRunInitializer).Select(read => new Hazard(read, Kind.Other)),
    ];

    private Hazard[] OfStep(IOperation step)
    {
        if (Failures.OnlyDereferenced(step) is { } reference)
        {
            return NullCheck(reference);
        }

        if (Element.Of(step) is { } element && element.IsInRange())
        {
            return [.. NullCheck(element.Buffer), new(step, Kind.ValidOnceEntered)];
        }

        return [new(step, Kind.Other)];
    }

    private Hazard[] NullCheck(IOperation reference) =>
        MayBeNull(reference, _work.Loop.Loop) ? [new(reference, Kind.NullCheck)] : [];

    /// <summary>The first read of a static member of another type runs that type's initialisers.</summary>
    private bool MayRunInitializer(IOperation part) =>
        part is IMemberReferenceOperation { Member: { IsStatic: true, ContainingType: var type } }
        && !part.ConstantValue.HasValue
        && !type.IsFramework()
        && !type.IsSameAs(part.Owner()?.ContainingType)
        && !StaticInitialization.IsInert(type, _context);

    private sealed record Hazard(IOperation Subject, Kind Kind)
    {
        public bool IsIn(IEnumerable<Hazard> others) => others.Any(other =>
            (other.Kind == Kind.NullCheck) == (Kind == Kind.NullCheck)
            && (other.Subject == Subject || Expressions.AreSame(other.Subject, Subject)));
    }
}
