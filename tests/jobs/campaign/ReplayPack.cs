// Reads "LEVEL DEAL [MOVES...]" from each line of standard input, and prints the game after each
// move. With no moves it plays the deal's own line. A first line gives each level's labels.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;
using System.Threading;
using GolfPack;

static class ReplayPack
{
    static void Main(string[] arguments)
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");  // It writes 0.5 as 0,5.
        Console.OutputEncoding = new UTF8Encoding(false);
        Pack pack = Pack.Parse(File.ReadAllText(arguments[0]));
        Console.WriteLine(string.Join("|", pack.Levels.ConvertAll(Labels)));
        for (string line; (line = Console.ReadLine()) != null;)
        {
            List<int> numbers = new List<string>(line.Split(' ')).ConvertAll(int.Parse);
            Level level = pack.Levels[numbers[0]];
            Deal deal = level.Deals[numbers[1]];
            Game game = new Game(level, deal);
            Show(level, game);
            foreach (int move in numbers.Count > 2 ? numbers.GetRange(2, numbers.Count - 2) : deal.Moves)
            {
                game.Play(move);
                Show(level, game);
            }
        }
    }

    static string Labels(Level level)
    {
        int chance = (int)Math.Round(10000 * level.Deals[0].WinChance);
        return level.Name + ";" + level.Meta["note"].Text + ";" + string.Join(" ", level.DrawingOrder) + ";" + chance;
    }

    static void Show(Level level, Game game)
    {
        List<string> cards = new List<string>();
        for (int slot = 0; slot < level.Slots.Count; slot++)
            cards.Add(game.CardAt(slot) == null ? "--" : game.IsFaceUp(slot) ? game.CardAt(slot) : "??");
        Console.WriteLine(string.Join(
            ";", string.Join(" ", game.LegalMoves()), string.Join(" ", cards), game.Waste ?? "--",
            game.StockLeft, game.Score, game.Stars));
    }
}
