// Loads a pack that `golfsolve campaign` wrote, and plays its deals. Copy this file into your game.
// It is plain C# 4, and needs no library and no reflection.
//
//     Level level = Pack.Parse(text).Levels[0];
//     Game game = new Game(level, level.Deals[0]);
//     game.Play(game.LegalMoves()[0]);  // A slot's number, Game.Draw or Game.Wild.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace GolfPack
{
    public sealed class Pack
    {
        public readonly List<Level> Levels;

        Pack(Json pack) { Levels = pack["levels"].Items(level => new Level(level)); }

        public static Pack Parse(string text)
        {
            Json pack = Json.Parse(text);
            if (pack["format"].Text != "golfsolve-pack" || pack["version"].Int != 1)
                throw new FormatException("This is not a golfsolve pack of version 1.");
            return new Pack(pack);
        }
    }

    public sealed class Level
    {
        public readonly string Name;
        public readonly List<Slot> Slots;
        public readonly List<int> DrawingOrder;  // Draw the slots in this order, the lowest first.
        public readonly List<Deal> Deals;
        public readonly int Stock, Wilds, GoalCount;
        public readonly string GoalRank;  // This is null unless the goal is cards of a rank.
        public readonly bool Wraps, NothingOnKings, DrawsOnlyWhenStuck, WasteStartsEmpty;
        public readonly Json Meta;

        internal Level(Json level)
        {
            Json rules = level["rules"];
            Name = rules["variant"].Text;
            Slots = rules["slots"].Items(slot => new Slot(slot));
            DrawingOrder = level["drawing_order"].Items(slot => slot.Int);
            Deals = level["deals"].Items(deal => new Deal(deal));
            Stock = rules["stock"].Int;
            Wilds = rules["wilds"].Int;
            GoalRank = rules["goal"]["rank"].Text;
            GoalCount = rules["goal"]["count"].Int;
            Wraps = rules["level"].Text == "relaxed";
            NothingOnKings = rules["level"].Text == "strict";
            DrawsOnlyWhenStuck = rules["draw"].Text == "stuck";
            WasteStartsEmpty = rules["waste"].Text == "empty";
            Meta = rules["meta"];
        }
    }

    public sealed class Slot
    {
        public readonly double X, Y;  // These count half cards, and Y grows downwards.
        public readonly double Rotation;  // This is in degrees, clockwise.
        public readonly List<int> CoveredBy, LockedBy;
        public readonly bool FaceDown, IsGoal;
        public readonly int Plus;  // A plus slot adds this many cards to the stock.
        public readonly Json UserId, Meta;

        internal Slot(Json slot)
        {
            X = slot["x"].Number;
            Y = slot["y"].Number;
            Rotation = slot["rotation"].Number;
            CoveredBy = slot["covered_by"].Items(other => other.Int);
            LockedBy = slot["locked_by"].Items(other => other.Int);
            FaceDown = slot["face_down"].IsTrue;
            IsGoal = slot["goal"].IsTrue;
            Plus = slot["plus"].Int;
            UserId = slot["user_id"];
            Meta = slot["meta"];
        }
    }

    public sealed class Deal
    {
        public readonly string[] Cards;  // Each is a rank and a suit, such as "TH", or "JK".
        public readonly double WinChance;
        public readonly List<int> StarScores;
        public readonly List<int> Moves;  // This line earns three stars, and reaches Score.
        public readonly int Score;

        internal Deal(Json deal)
        {
            Cards = deal["cards"].Text.Split(' ');
            WinChance = deal["win_chance"].Number;
            StarScores = deal["stars"].Items(score => score.Int);
            Moves = deal["moves"].Items(
                move => move.Text == "draw" ? Game.Draw : move.Text == "wild" ? Game.Wild : move.Int);
            Score = deal["score"].Int;
        }
    }

    public sealed class Game
    {
        public const int Draw = -1, Wild = -2;
        public const string Joker = "JK";
        const string Ranks = "A23456789TJQK";

        readonly Level level;
        readonly Deal deal;
        readonly bool[] isEmpty;
        int nextDraw;

        public string Waste { get; private set; }  // This is null while the waste is empty.
        public int StockLeft { get; private set; }
        public int WildsLeft { get; private set; }
        public int CardsNeeded { get; private set; }
        public bool IsWon { get { return CardsNeeded == 0; } }
        public bool IsOver { get { return LegalMoves().Count == 0; } }
        public int Score { get { return IsWon ? -StockLeft : CardsNeeded; } }  // Lower is better.
        public int Stars { get { return deal.StarScores.FindAll(score => Score <= score).Count; } }

        public Game(Level level, Deal deal)
        {
            this.level = level;
            this.deal = deal;
            isEmpty = new bool[level.Slots.Count];
            nextDraw = level.Slots.Count;
            Waste = level.WasteStartsEmpty ? null : deal.Cards[nextDraw++];
            StockLeft = level.Stock;
            WildsLeft = level.Wilds;
            CardsNeeded = level.GoalRank != null ? level.GoalCount : level.Slots.FindAll(MustGo).Count;
        }

        // This returns null for an empty slot. Show the card only if IsFaceUp.
        public string CardAt(int slot) { return isEmpty[slot] ? null : deal.Cards[slot]; }

        public bool IsFaceUp(int slot)
        {
            Slot place = level.Slots[slot];
            return place.Plus == 0 && (!place.FaceDown || AreEmpty(place.CoveredBy));
        }

        public List<int> LegalMoves()
        {
            List<int> moves = new List<int>();
            if (IsWon) return moves;
            for (int slot = 0; slot < isEmpty.Length; slot++)
                if (IsUncovered(slot) && AreEmpty(level.Slots[slot].LockedBy) && Fits(deal.Cards[slot]))
                    moves.Add(slot);
            bool mustPlay = Waste == null || (level.DrawsOnlyWhenStuck && moves.Count > 0);
            if (StockLeft > 0 && !mustPlay) moves.Add(Draw);
            if (WildsLeft > 0) moves.Add(Wild);
            return moves;
        }

        public void Play(int move)
        {
            if (!LegalMoves().Contains(move))
                throw new InvalidOperationException("Move " + move + " is not legal here.");
            if (move == Draw)
            {
                Waste = deal.Cards[nextDraw++];
                StockLeft--;
            }
            else if (move == Wild)
            {
                Waste = Joker;
                WildsLeft--;
            }
            else
            {
                Waste = deal.Cards[move];
                isEmpty[move] = true;
                bool hasGoalRank = Waste != Joker && Waste.Substring(0, 1) == level.GoalRank;
                if (level.GoalRank != null ? hasGoalRank : MustGo(level.Slots[move])) CardsNeeded--;
                EmptyPlusSlots();
            }
        }

        // The cards that these slots add follow the stock in the deal, so the stock just grows.
        void EmptyPlusSlots()
        {
            for (int slot = 0; slot < isEmpty.Length; slot++)
                if (level.Slots[slot].Plus > 0 && IsUncovered(slot))
                {
                    isEmpty[slot] = true;
                    StockLeft += level.Slots[slot].Plus;
                    EmptyPlusSlots();  // It may have covered another.
                }
        }

        bool Fits(string card)
        {
            if (Waste == null || Waste == Joker || card == Joker) return true;
            if (level.NothingOnKings && Waste[0] == 'K') return false;
            int gap = Math.Abs(Ranks.IndexOf(card[0]) - Ranks.IndexOf(Waste[0]));
            return gap == 1 || (level.Wraps && gap == 12);
        }

        bool MustGo(Slot slot) { return level.Slots.Exists(s => s.IsGoal) ? slot.IsGoal : slot.Plus == 0; }
        bool IsUncovered(int slot) { return !isEmpty[slot] && AreEmpty(level.Slots[slot].CoveredBy); }
        bool AreEmpty(List<int> slots) { return slots.TrueForAll(slot => isEmpty[slot]); }
    }

    // This holds any JSON value. A missing one reads as null, 0, false or an empty list.
    public sealed class Json
    {
        static readonly Json Missing = new Json();
        readonly List<Json> items = new List<Json>();
        readonly Dictionary<string, Json> members = new Dictionary<string, Json>();

        public string Text { get; private set; }
        public double Number { get; private set; }
        public bool IsTrue { get; private set; }
        public int Int { get { return (int)Number; } }
        public Json this[string key] { get { return members.ContainsKey(key) ? members[key] : Missing; } }
        public List<T> Items<T>(Converter<Json, T> read) { return items.ConvertAll(read); }

        public static Json Parse(string text)
        {
            int at = 0;
            return Read(text, ref at);
        }

        static Json Read(string text, ref int at)
        {
            Json value = new Json();
            char first = NextMark(text, ref at);
            if (first == '"') value.Text = ReadText(text, ref at);
            else if (first == '[' || first == '{')
            {
                for (at++; NextMark(text, ref at) != (first == '[' ? ']' : '}');)
                    if (first == '[') value.items.Add(Read(text, ref at));
                    else value.members[ReadText(text, ref at)] = Read(text, ref at);
                at++;
            }
            else
            {
                int start = at;
                while (at < text.Length && ",]} \t\r\n".IndexOf(text[at]) < 0) at++;
                string word = text.Substring(start, at - start);
                value.IsTrue = word == "true";
                if (word != "true" && word != "false" && word != "null")
                    value.Number = double.Parse(word, NumberStyles.Float, CultureInfo.InvariantCulture);
            }
            return value;
        }

        // A pack is valid JSON, so its commas and colons can be skipped like spaces.
        static char NextMark(string text, ref int at)
        {
            while (",: \t\r\n\uFEFF".IndexOf(CharAt(text, at)) >= 0) at++;
            return text[at];
        }

        static string ReadText(string text, ref int at)
        {
            StringBuilder read = new StringBuilder();
            for (at++; CharAt(text, at) != '"'; at++)
                if (text[at] != '\\') read.Append(text[at]);
                else if (CharAt(text, ++at) != 'u') read.Append("\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(text[at])]);
                else
                {
                    read.Append((char)Convert.ToInt32(text.Substring(at + 1, 4), 16));
                    at += 4;
                }
            at++;
            return read.ToString();
        }

        static char CharAt(string text, int at)
        {
            if (at >= text.Length) throw new FormatException("The pack is cut short.");
            return text[at];
        }
    }
}
