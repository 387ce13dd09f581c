using System.Runtime.InteropServices;

namespace Pairs.HR4005.FillGrid.ByHand;

internal sealed class Workload(int size)
{
    private readonly int[,] board = new int[size, size];

    public void Run() => MemoryMarshal.CreateSpan(ref board[0, 0], board.Length).Fill(-1);

    public int[,] Result() => board;
}
