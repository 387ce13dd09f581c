namespace Headroom.CodeFixes.Editing;

/// <summary>How tightly an expression binds, from the loosest.</summary>
internal enum Precedence
{
    Assignment,
    Conditional,
    Coalescing,
    Or,
    And,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Switch,
    Range,
    Unary,
    Primary,
}
