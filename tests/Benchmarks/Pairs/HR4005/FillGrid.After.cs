using System.Runtime.InteropServices;

namespace Pairs.HR4005.FillGrid.After;

[Pair("Fill a square grid of ints, by its side", Sizes = [4, 16, 64])]
internal sealed class Workload(int size)
{
    private readonly int[,] board = new int[size, size];

    public void Run() => Boards.Reset(board, -1);

    public int[,] Result() => board;
}

internal static class Boards
{
    public static void Reset(int[,] board, int marker)
    {
        if (board.GetLowerBound(0) == 0 && board.GetLowerBound(1) == 0 && board.LongLength <= int.MaxValue && board.Length > 0)
        {
            MemoryMarshal.CreateSpan(ref board[0, 0], board.Length).Fill(marker);
        }
        else
        {
            for (int row = 0; row < board.GetLength(0); row++)
            {
                for (int column = 0; column < board.GetLength(1); column++)
                {
                    board[row, column] = marker;
                }
            }
        }
    }
}
